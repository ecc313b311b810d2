// The duties of the sandbox's first process: it starts programs, says when they end, and reaps orphans.
#pragma once

#include "core/event_loop.h"
#include "core/process.h"

#include <map>

namespace vitrine::screend {

class Supervisor
{
public:
    // Is given a sentence that says how the program ended, and what it wrote last.
    using Ended = std::function<void(const std::string &account)>;

    // Must be made before any thread, which would otherwise take the signals. SIGTERM and SIGINT quit the loop.
    static Result<std::unique_ptr<Supervisor>> create(EventLoop &loop);
    Supervisor(EventLoop &loop, UniqueFd signals);

    // X clients can make these programs talk without end, so only the last of their output is kept.
    Result<void> start(std::string name, Command command, Ended ended);
    void endAll() const;

private:
    struct Program
    {
        std::string name;
        Child child;
        Ended ended;
        UniqueFd output;
        Registration outputWatch;
        std::string lastWords;

        void readOutput();
    };

    void handleSignal();
    void reap();

    EventLoop &m_loop;
    UniqueFd m_signals;
    Registration m_signalWatch;
    std::map<pid_t, Program> m_programs;
};

} // namespace vitrine::screend
