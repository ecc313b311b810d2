#include "exec/commands.h"

#include "core/text.h"
#include "exec/exec_plan.h"
#include "exec/exec_report.h"

namespace vitrine {
namespace {

// boxd keeps the time itself. These only bound the wait for one that has stopped answering.
constexpr Millis grace = 60s;
constexpr Millis longestWait = 1h + grace;

ExecResult startedResult(const Step &step)
{
    ExecResult result;
    result.execId = step.execId;
    result.bgId = step.bgId;
    result.logPath = step.bgId.empty() ? "" : boxd::logPathOf(step.bgId);
    return result;
}

} // namespace

Error explainBoxdFailure(const Box &box, const Error &error)
{
    if (error.code != ErrorCode::Unavailable || (box.boxd && box.boxd->isOpen()))
        return error;
    return {ErrorCode::BoxStopped, concat("The box ", box.id, " ended before it could answer."),
            "Check its status, and start a new box."};
}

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
    const Caller caller{done, request.tailBytes, !request.stream};
    if (!request.execId.empty()) {
        if (const std::optional<Step> earlier = TRY_ASYNC(done, m_timeline.stepOfJob(*box, job.id)))
            return repeat(box, *earlier, caller);
    }
    if (!request.readOnly)
        TRY_ASYNC(done, requireControl(*box, requester.actor));

    Step step{.kind = StepKind::Exec, .actor = requester.actor, .note = request.note, .summary = summaryOf(request)};
    (job.background ? step.bgId : step.execId) = job.id;
    step = TRY_ASYNC(done, m_timeline.add(*box, std::move(step)));
    const auto run = std::make_shared<Run>(
        Run{box, step, !job.background && !request.readOnly, Millis(job.timeoutMs) + grace, {caller}});
    m_starting[step.id] = run;
    if (request.readOnly)
        m_capture.settle(box, [] {});
    if (!run->isCaptured)
        return start(run, std::move(job));
    m_capture.begin(box, step.id, [this, run, job = std::move(job)]() mutable { start(run, std::move(job)); });
}

void Commands::repeat(const BoxPtr &box, const Step &step, const Caller &caller)
{
    if (const auto starting = m_starting.find(step.id); starting != m_starting.end())
        return starting->second->callers.push_back(caller);
    if (!caller.waitsForEnd || !step.bgId.empty())
        return caller.done(startedResult(step));
    resultOf(box, step.execId, caller.tailBytes, [id = step.execId, done = caller.done](Result<ExecResult> result) {
        if (result || result.error().code != ErrorCode::NotFound)
            return done(std::move(result));
        done(Error{ErrorCode::Conflict,
                   concat("The execId ", inQuotes(id), " was used before, and its result is no longer kept."),
                   "Its step is in the box's status. To run the command again, use a new execId."});
    });
}

void Commands::start(const RunPtr &run, boxd::JobSpec job)
{
    const auto answered = [this, run](const Result<Empty> &answer) { started(run, answer); };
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
            started(run, found ? found : neverAsked);
        };
        if (const Result<Channel *> boxd = m_boxes.boxd(*box))
            (*boxd)->call(boxd::FindJob{{run->step.bgId + run->step.execId}}, grace, answered);
        else
            answered(boxd.error());
    }
}

void Commands::started(const RunPtr &run, const Result<Empty> &answer)
{
    Step &step = run->step;
    m_starting.erase(step.id);
    std::vector<Caller> callers = std::move(run->callers);
    if (answer && step.bgId.empty()) {
        // The caller that waits shares the answer from the box with the step.
        const bool firstWaits = !callers.empty() && callers[0].waitsForEnd;
        follow(run, firstWaits ? std::optional(callers[0]) : std::nullopt);
        callers.erase(callers.begin(), callers.begin() + (firstWaits ? 1 : 0));
    } else {
        step.ok = bool(answer);
        // The id is free for another try, which cannot run the command twice: boxd knows the ids that it has started.
        if (!answer)
            step.execId = step.bgId = "";
        m_timeline.finish(*run->box, step);
    }
    for (const Caller &caller : callers) {
        if (answer)
            repeat(run->box, step, caller);
        else
            caller.done(explainBoxdFailure(*run->box, answer.error()));
    }
}

void Commands::follow(const RunPtr &run, const std::optional<Caller> &caller)
{
    awaitJob(run->box, run->step.execId, run->deadline, [this, run, caller](Result<boxd::JobResult> job) {
        Step &step = run->step;
        step.ok = job && job->exitCode == 0;
        if (job) {
            step.exitCode = job->exitCode;
            step.ms = job->ms;
        }
        m_timeline.finish(*run->box, step);
        if (run->isCaptured)
            m_capture.end(run->box, step.id);
        if (caller)
            report(step.execId, TRY_ASYNC(caller->done, std::move(job)), caller->tailBytes, caller->done);
    });
}

void Commands::resultOf(const BoxPtr &box, const std::string &execId, int tailBytes, const Done<ExecResult> &done)
{
    awaitJob(box, execId, longestWait, [this, execId, tailBytes, done](Result<boxd::JobResult> job) {
        report(execId, TRY_ASYNC(done, std::move(job)), tailBytes, done);
    });
}

void Commands::awaitJob(const BoxPtr &box, const std::string &jobId, Millis deadline, const Done<boxd::JobResult> &done)
{
    const auto ended = [box, done](Result<boxd::JobResult> job) {
        done(job ? std::move(job) : explainBoxdFailure(*box, job.error()));
    };
    TRY_ASYNC(ended, m_boxes.boxd(*box))->call(boxd::AwaitJob{{jobId}}, deadline, ended);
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
