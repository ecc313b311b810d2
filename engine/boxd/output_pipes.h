// A command's stdout and stderr as two pipes, read in the order in which it wrote to them.
#pragma once

#include "boxd/output_source.h"
#include "boxd/write_log.h"
#include "core/files.h"

#include <array>
#include <deque>

namespace vitrine::boxd {

class OutputPipes : public OutputSource
{
public:
    OutputPipes(EventLoop &loop, WriteLog &log, Listener listener);

    // Returns the end for the command.
    Result<UniqueFd> open(OutputStream stream);

    void setPaused(bool paused) override;
    void drain() override;
    bool isOpen() const override { return m_pipes[0].fd || m_pipes[1].fd; }

private:
    struct ReadEnd
    {
        UniqueFd fd;
        Registration logged;
        Registration readable;
        std::deque<std::string> packets; // read, and not yet matched with a write
        bool atEnd = false;
        bool hasGrown = false;
    };

    void pump();
    std::size_t fetch(ReadEnd &end, bool keepPacketsApart);
    void grow(ReadEnd &end) const;
    void deliverInOrder();
    void deliver(OutputStream stream, std::string bytes);
    void flush();

    EventLoop &m_loop;
    WriteLog &m_log;
    Listener m_listener;
    std::array<ReadEnd, 2> m_pipes;
    Pipe m_scratch; // empty between reads
    std::vector<OutputStream> m_writes;
    OutputStream m_runStream = OutputStream::Out;
    std::string m_run; // neighbouring writes to one stream go to the listener together
};

} // namespace vitrine::boxd
