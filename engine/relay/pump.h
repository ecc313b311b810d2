// Moves the bytes of one direction of a connection from socket to socket, inside the kernel.
#pragma once

#include "core/event_loop.h"
#include "core/files.h"

namespace vitrine::relay {

// One for all pumps, and empty between their turns: a pipe for each would use up the person's allowance of them.
Result<Pipe> makeSplicePipe();

class Pump
{
public:
    enum class End {
        Finished, // all that was sent has been passed on, or the receiver is gone
        Broken,   // the sender reset the connection, or `filter` refused its bytes
    };

    struct Options
    {
        std::string first; // goes before what is read
        std::function<Result<std::string>(std::string_view)> filter;
        std::function<void(std::size_t)> moved;
        std::function<void(End)> ended; // may destroy the pump
    };

    Pump(EventLoop &loop, const Pipe &pipe, int from, int to, Options options);

private:
    void awaitBytes();
    void awaitRoom();
    void splice();
    void copy();
    void flush();
    void end(End how);

    EventLoop &m_loop;
    const Pipe &m_pipe;
    int m_from;
    int m_to;
    Options m_options;
    std::string m_backlog; // read, and not yet taken by the receiver; nothing more is read meanwhile
    Registration m_watch;
};

} // namespace vitrine::relay
