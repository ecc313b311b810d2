// One command, from its start until nothing of it is left.
#pragma once

#include "boxd/output_pipes.h"
#include "boxd/supervisor.h"
#include "protocol/boxd_messages.h"

namespace vitrine::boxd {

class Job
{
public:
    // `changed` is called when the job has its result, and when the last of what it left behind has gone.
    Job(EventLoop &loop, const JobSpec &spec, std::function<void()> changed);

    void start(const JobSpec &spec, const std::vector<std::string> &environment);
    void whenStarted(Done<Empty> done);
    void whenEnded(int tailBytes, Done<JobResult> done);
    // For each child that boxd reaps. It is the command itself if something killed its supervisor.
    void childEnded(pid_t pid, int status);

    const BackgroundJob &info() const { return m_info; }
    bool isBackground() const { return m_background; }
    bool hasEnded() const { return m_phase == Phase::Ended; }
    bool failedToStart() const { return bool(m_failure); }
    bool hasLeftovers() const { return m_supervisor.reports || m_pipes.isOpen(); }
    JobOutput &output() { return m_output; }

private:
    enum class Phase { Starting, Running, Draining, Ended };

    Result<void> launch(const JobSpec &spec, const std::vector<std::string> &environment);
    void readReport();
    void fail(const Error &error);
    void receive(Stream stream, std::string_view bytes);
    void killGroup() const;
    void commandEnded(int status);
    void settle();
    void finish();
    void answerWaiting();
    JobResult result(int tailBytes) const;

    EventLoop &m_loop;
    std::function<void()> m_changed;
    BackgroundJob m_info;
    bool m_background;
    std::int64_t m_maxOutputBytes;
    std::string m_cwd;

    Phase m_phase = Phase::Starting;
    std::chrono::nanoseconds m_startedAt;
    std::optional<std::chrono::nanoseconds> m_deadline;
    std::int64_t m_oomKillsAtStart = 0;
    Supervisor m_supervisor;
    pid_t m_pid = 0;
    JobOutput m_output;
    OutputPipes m_pipes;
    UniqueFd m_log;
    JobResult m_result;
    std::optional<Error> m_failure;

    std::vector<Done<Empty>> m_waitingForStart;
    std::vector<std::pair<int, Done<JobResult>>> m_waitingForEnd;
    Registration m_reportWatch;
    Registration m_timer;
};

} // namespace vitrine::boxd
