// Feeds a command's standard input as fast as the command reads it.
#pragma once

#include "core/event_loop.h"

#include <deque>

namespace vitrine::boxd {

class JobInput
{
public:
    JobInput(EventLoop &loop, UniqueFd fd, bool isTerminal);

    // `taken` is called when the bytes are with the command, or dropped because it reads no more. After the last bytes
    // a pipe is closed, and a terminal gets Ctrl-D.
    void write(std::string bytes, bool isLast, std::function<void()> taken);
    void close();

private:
    struct Pending
    {
        std::string bytes;
        bool closes = false;
        std::function<void()> taken;
        std::size_t sent = 0;
    };

    void flush();

    EventLoop &m_loop;
    UniqueFd m_fd;
    bool m_isTerminal;
    bool m_atLineStart = true;
    std::deque<Pending> m_pending;
    Registration m_writable;
};

} // namespace vitrine::boxd
