#include "boxd/jobs.h"

#include "core/ids.h"
#include "core/text.h"

#include <sys/wait.h>

namespace vitrine::boxd {
namespace {

// Of the complete outputs of commands that have ended; the newest is always kept.
constexpr std::int64_t keptOutputBytes = 512 << 20;

} // namespace

Jobs::Jobs(EventLoop &loop, std::vector<std::string> environment)
    : m_loop(loop)
    , m_environment(std::move(environment))
{}

void Jobs::serve(Channel &engine)
{
    engine.onRequest<StartJob>([this](const StartJob &request, Done<Empty> done) { start(request, std::move(done)); });
    engine.onRequest<FindJob>([this](const FindJob &request, const Done<Empty> &done) {
        TRY_ASYNC(done, find(request.id))->whenStarted(done);
    });
    engine.onRequest<AwaitJob>([this](const AwaitJob &request, const Done<JobResult> &done) {
        TRY_ASYNC(done, find(request.id))->whenEnded(request.tailBytes, done);
    });
    engine.onRequest<ListRunning>([this](ListRunning, const Done<RunningJobs> &done) { done(running()); });
}

Result<Job *> Jobs::find(const std::string &id)
{
    for (auto job = m_jobs.rbegin(); job != m_jobs.rend(); ++job) {
        if (job->info().bgId == id && !job->failedToStart())
            return &*job;
    }
    return Error{ErrorCode::NotFound, concat("This box has no command ", inQuotes(id), "."),
                 concat("A box keeps the results of its last ", keptResults, " commands.")};
}

void Jobs::start(const JobSpec &spec, Done<Empty> done)
{
    if (const Result<Job *> known = find(spec.id))
        return (*known)->whenStarted(std::move(done));
    if (!isSafeId(spec.id) || (!spec.script && spec.argv.empty()))
        return done(invalidArgument("The command has no usable id, or nothing to run."));
    // In a later turn, since the job that reports a change may be among those that go.
    Job &job = m_jobs.emplace_back(m_loop, spec, [this] { m_sweep = m_loop.after(0ms, [this] { forgetOld(); }); });
    job.whenStarted(std::move(done));
    job.start(spec, m_environment);
}

RunningJobs Jobs::running() const
{
    RunningJobs running;
    for (const Job &job : m_jobs) {
        if (job.isBackground() && !job.hasEnded())
            running.background.push_back(job.info());
    }
    return running;
}

void Jobs::forgetOld()
{
    std::array<std::size_t, 2> ended{}; // foreground, background
    std::int64_t outputBytes = 0;
    for (auto job = m_jobs.end(); job != m_jobs.begin();) {
        --job;
        if (!job->hasEnded())
            continue;
        if (outputBytes > keptOutputBytes && job->output().bytesOnDisk() > 0)
            job->output().dropFile();
        outputBytes += job->output().bytesOnDisk();
        const bool isOld = job->failedToStart() || ++ended[job->isBackground() ? 1 : 0] > keptResults;
        if (isOld && !job->hasLeftovers())
            job = m_jobs.erase(job);
    }
}

void Jobs::reapChildren()
{
    int status = 0;
    for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG | __WALL)) > 0;) {
        for (Job &job : m_jobs)
            job.childEnded(pid, status);
    }
}

} // namespace vitrine::boxd
