#include "boxd/job.h"

#include "boxd/invocation.h"
#include "core/files.h"
#include "core/text.h"

#include <csignal>
#include <cstring>
#include <sys/wait.h>

namespace vitrine::boxd {
namespace {

// How long a result waits for processes that outlive the command and still hold its output.
constexpr Millis drainTime = 3s;
constexpr Millis drainTimeAfterKill = 200ms;

std::int64_t oomKills()
{
    constexpr std::string_view key = "\noom_kill ";
    std::array<char, 512> text{};
    const char *line =
        pread(oomCounterFd, text.data(), text.size() - 1, 0) > 0 ? strstr(text.data(), key.data()) : nullptr;
    return line ? std::strtoll(line + key.size(), nullptr, 10) : 0;
}

Result<UniqueFd> openLog(const std::string &path)
{
    TRY(makeFolders(parentOf(path), 0755));
    unlink(path.c_str()); // it could be a pipe, on which boxd would block
    return openFile(path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND, 0644);
}

} // namespace

Job::Job(EventLoop &loop, const JobSpec &spec, std::function<void()> changed)
    : m_loop(loop)
    , m_changed(std::move(changed))
    , m_info{spec.id, oneLine(spec.note, 500), commandLineOf(spec), {}, loop.clock().now()}
    , m_background(spec.background)
    , m_maxOutputBytes(spec.maxOutputBytes)
    , m_startedAt(loop.clock().steady())
    , m_pipes(
          loop, [this](Stream stream, std::string_view bytes) { receive(stream, bytes); }, [this] { settle(); })
{}

void Job::start(const JobSpec &spec, const std::vector<std::string> &environment)
{
    if (const Result<void> launched = launch(spec, environment); !launched)
        return fail(launched.error());
    m_reportWatch = m_loop.whenReadable(m_supervisor.reports.get(), [this] { readReport(); });
    if (spec.timeoutMs > 0)
        m_deadline = m_startedAt + Millis(spec.timeoutMs);
}

Result<void> Job::launch(const JobSpec &spec, const std::vector<std::string> &environment)
{
    if (m_background) {
        m_info.logPath = logPathOf(spec.id);
        m_log = TRY(openLog(m_info.logPath));
    }
    // From a file, a command may read as much of its input as it likes, and nobody has to feed it.
    const UniqueFd input = spec.input.empty() ? TRY(duplicate(STDIN_FILENO)) : TRY(memoryFile(spec.input));
    const UniqueFd script = spec.script ? TRY(memoryFile(*spec.script)) : UniqueFd();
    const UniqueFd out = TRY(m_pipes.open(Stream::Out));
    const UniqueFd err = TRY(m_pipes.open(Stream::Err));

    Invocation invocation = invocationOf(spec, environment, spec.script && exists("/bin/bash"));
    invocation.descriptors = {{STDIN_FILENO, input.get()}, {STDOUT_FILENO, out.get()}, {STDERR_FILENO, err.get()}};
    if (script)
        invocation.descriptors.emplace_back(scriptFd, script.get());
    m_cwd = invocation.cwd;
    m_oomKillsAtStart = oomKills();
    m_supervisor = TRY(startSupervised(invocation));
    return {};
}

void Job::readReport()
{
    SupervisorReport report;
    if (read(m_supervisor.reports.get(), &report, sizeof report) != sizeof report) {
        m_reportWatch.reset();
        m_supervisor = {};
        m_result.leftoverChildren = m_result.leftoverChildren && hasEnded();
        if (m_phase == Phase::Starting)
            return fail({ErrorCode::Conflict, "The command was killed while it was starting.",
                         "Look at what else runs in the box."});
        return settle();
    }
    switch (report.kind) {
    case SupervisorReport::BadFolder:
        return fail(invalidArgument(
            concat("The cwd ", inQuotes(m_cwd), " cannot be entered: ", strerrordesc_np(report.value), "."),
            "Create the folder first, or give one that exists. A relative cwd starts at /work."));
    case SupervisorReport::CannotStart:
        return fail(cannotStart(report.value));
    case SupervisorReport::CommandEnded:
        m_result.leftoverChildren = report.othersRemain != 0;
        return commandEnded(report.value);
    case SupervisorReport::Started:
        break;
    }
    m_pid = report.value;
    m_phase = Phase::Running;
    if (m_result.endReason)
        killGroup();
    if (m_deadline) {
        m_timer = m_loop.after(std::chrono::ceil<Millis>(*m_deadline - m_loop.clock().steady()), [this] {
            m_result.timedOut = true;
            killGroup();
        });
    }
    answerWaiting();
}

void Job::fail(const Error &error)
{
    m_failure = error;
    m_phase = Phase::Ended;
    if (m_log)
        unlink(m_info.logPath.c_str());
    answerWaiting();
    m_changed();
}

void Job::receive(Stream stream, std::string_view bytes)
{
    // What a foreground command left running may print on. That is read, so that it does not block or die, and dropped.
    if (hasEnded() && !m_background)
        return;
    const auto room = std::size_t(m_maxOutputBytes - m_output.totalBytes());
    m_output.append(stream, bytes.substr(0, room));
    if (m_log)
        (void)writeAll(m_log.get(), bytes.substr(0, room));
    if (bytes.size() > room && !hasEnded() && !m_result.timedOut) {
        m_result.endReason = EndReason::OutputLimit;
        killGroup();
    }
}

void Job::killGroup() const
{
    if (m_pid > 1)
        kill(-m_pid, SIGKILL);
}

void Job::childEnded(pid_t pid, int status)
{
    if (pid == m_pid && m_phase == Phase::Running)
        commandEnded(status);
}

void Job::commandEnded(int status)
{
    const std::chrono::nanoseconds now = m_loop.clock().steady();
    m_result.ms = std::chrono::round<Millis>(now - m_startedAt).count();
    m_result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    m_result.exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    m_result.timedOut = m_result.timedOut && m_result.signal == SIGKILL;
    const bool killedHere = m_result.timedOut || m_result.endReason;
    // A shell reports a child that SIGKILL ended as 137, but so may any program: the kernel's counter is the evidence.
    const bool looksKilled = m_result.signal == SIGKILL || m_result.exitCode == 128 + SIGKILL;
    if (!killedHere && looksKilled && oomKills() > m_oomKillsAtStart)
        m_result.endReason = EndReason::OutOfMemory;
    else if (!killedHere
             && (m_result.signal == SIGKILL || m_result.signal == SIGTERM || m_result.signal == SIGINT
                 || m_result.signal == SIGHUP || m_result.signal == SIGQUIT))
        m_result.endReason = EndReason::Killed;

    m_phase = Phase::Draining;
    const Millis left = m_deadline ? std::chrono::ceil<Millis>(*m_deadline - now) : drainTime;
    m_timer = m_loop.after(killedHere ? drainTimeAfterKill : std::min(drainTime, left), [this] {
        m_pipes.drain();
        if (!hasEnded())
            finish();
    });
    settle();
}

void Job::settle()
{
    // After a kill, the rest of the group is still dying: only the supervisor's end shows that nothing is left.
    const bool groupIsDying =
        m_result.leftoverChildren && (m_result.timedOut || m_result.endReason == EndReason::OutputLimit);
    if (m_phase == Phase::Draining && !m_pipes.isOpen() && !groupIsDying)
        return finish();
    if (hasEnded() && !hasLeftovers()) {
        m_log.reset();
        m_changed();
    }
}

void Job::finish()
{
    m_timer.reset();
    m_phase = Phase::Ended;
    if (!m_pipes.isOpen())
        m_log.reset();
    answerWaiting();
    m_changed();
}

void Job::whenStarted(Done<Empty> done)
{
    m_waitingForStart.push_back(std::move(done));
    answerWaiting();
}

void Job::whenEnded(int tailBytes, Done<JobResult> done)
{
    m_waitingForEnd.emplace_back(tailBytes, std::move(done));
    answerWaiting();
}

void Job::answerWaiting()
{
    if (m_phase == Phase::Starting)
        return;
    for (const Done<Empty> &done : std::exchange(m_waitingForStart, {}))
        done(m_failure ? Result<Empty>(*m_failure) : Empty());
    if (!hasEnded())
        return;
    for (const auto &[tailBytes, done] : std::exchange(m_waitingForEnd, {}))
        done(m_failure ? Result<JobResult>(*m_failure) : result(tailBytes));
}

JobResult Job::result(int tailBytes) const
{
    JobResult result{m_result.exitCode,  m_result.signal,           m_result.timedOut,
                     m_result.endReason, m_result.leftoverChildren, m_result.ms};
    const std::string_view out = m_output.tail(Stream::Out, tailBytes);
    const std::string_view err = m_output.tail(Stream::Err, tailBytes);
    result.out = {m_output.totalBytes(Stream::Out), std::int64_t(out.size())};
    result.err = {m_output.totalBytes(Stream::Err), std::int64_t(err.size())};
    result.attached.payload = concat(out, err);
    if (m_output.totalBytes() > 0) {
        if (Result<UniqueFd> whole = m_output.openWhole())
            result.attached.fds.push_back(whole.take());
    }
    return result;
}

} // namespace vitrine::boxd
