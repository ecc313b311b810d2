// A command's three standard streams. Its output goes to its log as it is, and on to the engine only once masked.
#pragma once

#include "boxd/job_input.h"
#include "boxd/job_output.h"
#include "boxd/output_source.h"
#include "core/masking.h"
#include "protocol/boxd_messages.h"

#include <set>

namespace vitrine::boxd {

class Terminal;
class WriteLog;

class JobIo
{
public:
    // `changed` is called when there is more output, when its limit is passed, and when it is closed.
    JobIo(EventLoop &loop, WriteLog &writeLog, const Masks &masks, std::function<void()> changed);

    // Returns descriptors 0, 1 and 2 for the command.
    Result<std::array<UniqueFd, 3>> open(const JobSpec &spec);
    // Gives a foreground command a log too. Call it before open().
    Result<void> logTo(const std::string &path);
    void commandEnded();
    // The output is complete as it stands. A background job's still grows if what it left behind prints; a foreground
    // one's leftovers are read, so that they neither block nor die, and dropped.
    void finish();
    // For a command that never ran.
    void discard();

    // The command waits when it is far ahead of `offset`, until the registration ends.
    Registration pace(std::int64_t offset);
    void write(std::string bytes, bool isLast, const Done<Empty> &done);

    bool isOpen() const { return m_source && m_source->isOpen(); }
    bool passedLimit() const { return m_passedLimit; }
    const Terminal *terminal() const { return m_terminal; }
    JobOutput &output() { return m_output; }
    const JobOutput &output() const { return m_output; }

private:
    struct Filter
    {
        MaskedStream masked;
        std::string unfinished; // the beginning of a character
    };

    Result<std::array<UniqueFd, 3>> openTerminal(const JobSpec &spec, OutputSource::Listener listener);
    Result<std::array<UniqueFd, 3>> openPipes(const JobSpec &spec, OutputSource::Listener listener);
    void receive(OutputStream stream, std::string_view bytes);
    void filter(OutputStream stream, std::string_view bytes, bool isLast);
    void flushFilters();
    void updatePause();

    EventLoop &m_loop;
    WriteLog &m_writeLog;
    const Masks &m_masks;
    std::function<void()> m_changed;
    std::unique_ptr<OutputSource> m_source;
    Terminal *m_terminal = nullptr; // m_source, if it is one
    std::optional<JobInput> m_input;
    std::string m_logPath;
    UniqueFd m_log;
    std::array<Filter, 2> m_filters;
    JobOutput m_output;
    std::int64_t m_room = 0;
    bool m_passedLimit = false;
    bool m_isFinished = false;
    std::multiset<std::int64_t> m_pacers; // their offsets
};

} // namespace vitrine::boxd
