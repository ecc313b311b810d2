// The pipes that a command prints into.
#pragma once

#include "boxd/job_output.h"
#include "core/event_loop.h"

namespace vitrine::boxd {

class OutputPipes
{
public:
    using Receiver = std::function<void(Stream, std::string_view)>;

    // `closed` is called when no process holds either pipe any more.
    OutputPipes(EventLoop &loop, Receiver receiver, std::function<void()> closed);

    // Returns the end for the command.
    Result<UniqueFd> open(Stream stream);
    // Reads what is waiting, without waiting for more.
    void drain();
    bool isOpen() const { return m_pipes[0].fd || m_pipes[1].fd; }

private:
    struct ReadEnd
    {
        UniqueFd fd;
        Registration watch;
    };

    void read(Stream stream);

    EventLoop &m_loop;
    Receiver m_receiver;
    std::function<void()> m_closed;
    std::array<ReadEnd, 2> m_pipes;
};

} // namespace vitrine::boxd
