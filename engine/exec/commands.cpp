#include "exec/commands.h"

#include "core/text.h"
#include "exec/exec_plan.h"
#include "exec/exec_report.h"

namespace vitrine {
namespace {

// boxd keeps the time itself. These only bound the wait for one that has stopped answering.
constexpr Millis grace = 60s;
constexpr Millis longestWait = 1h + grace;

ExecResult backgroundResult(const std::string &bgId)
{
    ExecResult result;
    result.bgId = bgId;
    result.logPath = boxd::logPathOf(bgId);
    return result;
}

// The channel breaks before the keeper reports the box's end, so the status may not say so yet.
Error explained(const Box &box, const Error &error)
{
    if (error.code != ErrorCode::Unavailable || (box.boxd && box.boxd->isOpen()))
        return error;
    return {ErrorCode::BoxStopped, concat("The box ", box.id, " ended before the command did."),
            "Check its status, and start a new box."};
}

} // namespace

Commands::Commands(const Settings &settings, Boxes &boxes, Timeline &timeline, StepCapture &capture, ServedFiles &files)
    : m_settings(settings)
    , m_boxes(boxes)
    , m_timeline(timeline)
    , m_capture(capture)
    , m_files(files)
{}

void Commands::run(const ExecRequest &request, const Requester &requester, const Done<ExecResult> &done)
{
    boxd::JobSpec job = TRY_ASYNC(done, planJob(request, m_settings));
    const BoxPtr box = TRY_ASYNC(done, m_boxes.findRunning(request.id));
    if (!request.execId.empty()) {
        if (const std::optional<Step> earlier = TRY_ASYNC(done, m_timeline.stepOfJob(*box, job.id)))
            return repeat(box, *earlier, request.tailBytes, done);
    }
    if (!request.readOnly)
        TRY_ASYNC(done, requireControl(*box, requester.actor));

    Step step{.kind = StepKind::Exec, .actor = requester.actor, .note = request.note, .summary = summaryOf(request)};
    (job.background ? step.bgId : step.execId) = job.id;
    step = TRY_ASYNC(done, m_timeline.add(*box, std::move(step)));
    const auto run =
        std::make_shared<Run>(Run{box, step, !job.background && !request.readOnly, Millis(job.timeoutMs) + grace});
    m_starting[step.id] = run;
    if (!run->isCaptured)
        return start(run, std::move(job), request.tailBytes, done);
    m_capture.begin(box, step.id, [this, run, job = std::move(job), tailBytes = request.tailBytes, done]() mutable {
        start(run, std::move(job), tailBytes, done);
    });
}

void Commands::start(const RunPtr &run, boxd::JobSpec job, int tailBytes, const Done<ExecResult> &done)
{
    const auto answered = [this, run, tailBytes, done](const Result<Empty> &answer) {
        started(run, answer, tailBytes, done);
    };
    TRY_ASYNC(answered, m_boxes.boxd(*run->box))->call(boxd::StartJob{std::move(job)}, grace, answered);
}

void Commands::resume(const BoxPtr &box)
{
    for (Step &step : m_timeline.running(*box).valueOr({})) {
        if (step.kind != StepKind::Exec)
            continue;
        const auto run = std::make_shared<Run>(Run{box, std::move(step), true, longestWait});
        m_starting[run->step.id] = run;
        const auto answered = [this, run](const Result<Empty> &found) {
            const Error neverAsked{ErrorCode::Unavailable, "The engine ended before it started this command.",
                                   "Send the call again."};
            started(run, found ? found : neverAsked, maxTailBytes, [](const Result<ExecResult> &) {});
        };
        if (const Result<Channel *> boxd = m_boxes.boxd(*box))
            (*boxd)->call(boxd::FindJob{run->step.bgId + run->step.execId}, grace, answered);
        else
            answered(boxd.error());
    }
}

void Commands::started(const RunPtr &run, const Result<Empty> &answer, int tailBytes, const Done<ExecResult> &done)
{
    const Result<void> outcome = answer ? Result<void>() : explained(*run->box, answer.error());
    Step &step = run->step;
    m_starting.erase(step.id);
    if (outcome && step.bgId.empty()) {
        follow(run, tailBytes, done);
    } else {
        step.ok = bool(outcome);
        // The id is free for another try. That cannot run the command twice: boxd knows the ids of those it has
        // started.
        if (!outcome)
            step.execId = step.bgId = "";
        m_timeline.finish(*run->box, step);
        done(outcome ? Result<ExecResult>(backgroundResult(step.bgId)) : outcome.error());
    }
    for (const auto &waiting : std::exchange(run->repeats, {}))
        waiting(outcome);
}

void Commands::follow(const RunPtr &run, int tailBytes, const Done<ExecResult> &done)
{
    awaitJob(run->box, run->step.execId, run->deadline, [this, run, tailBytes, done](Result<boxd::JobResult> job) {
        Step &step = run->step;
        step.ok = job && job->exitCode == 0;
        if (job) {
            step.exitCode = job->exitCode;
            step.ms = job->ms;
        }
        m_timeline.finish(*run->box, step);
        if (run->isCaptured)
            m_capture.end(run->box, step.id);
        report(step.execId, TRY_ASYNC(done, std::move(job)), tailBytes, done);
    });
}

void Commands::repeat(const BoxPtr &box, const Step &step, int tailBytes, const Done<ExecResult> &done)
{
    const auto answer = [this, box, step, tailBytes, done](const Result<void> &started) {
        TRY_ASYNC(done, started);
        if (!step.bgId.empty())
            return done(backgroundResult(step.bgId));
        awaitJob(box, step.execId, longestWait, [this, step, tailBytes, done](Result<boxd::JobResult> job) {
            if (!job && job.error().code == ErrorCode::NotFound) {
                return done(Error{
                    ErrorCode::Conflict,
                    concat("The execId ", inQuotes(step.execId), " was used before, and its result is no longer kept."),
                    "Its step is in the box's status. To run the command again, use a new execId."});
            }
            report(step.execId, TRY_ASYNC(done, std::move(job)), tailBytes, done);
        });
    };
    if (const auto starting = m_starting.find(step.id); starting != m_starting.end())
        starting->second->repeats.emplace_back(answer);
    else
        answer({});
}

void Commands::awaitJob(const BoxPtr &box, const std::string &jobId, Millis deadline, const Done<boxd::JobResult> &done)
{
    const auto ended = [box, done](Result<boxd::JobResult> job) {
        done(job ? std::move(job) : explained(*box, job.error()));
    };
    TRY_ASYNC(ended, m_boxes.boxd(*box))->call(boxd::AwaitJob{jobId}, deadline, ended);
}

void Commands::report(const std::string &execId, boxd::JobResult job, int tailBytes, const Done<ExecResult> &done)
{
    ExecResult result = TRY_ASYNC(done, reportOn(execId, job, tailBytes));
    if (!*result.truncated)
        return done(std::move(result));
    const auto linked = [result, done](const Result<std::string> &url) mutable {
        if (url)
            result.outputUrl = *url;
        else
            result.outputNote += " There is no outputUrl. " + url.error().message;
        done(std::move(result));
    };
    if (job.attached.fds.empty() || *result.outputBytes > std::int64_t{m_settings.maxOutputMb} << 20)
        return Done<std::string>(linked)(Error{ErrorCode::NotFound, "The box could not keep the complete output."});
    m_files.saveOutput(std::move(job.attached.fds[0]), *result.outputBytes, linked);
}

} // namespace vitrine
