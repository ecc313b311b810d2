#include "exec/step_outputs.h"

#include "core/log.h"
#include "core/text.h"
#include "store/output_table.h"
#include "store/step_table.h"

namespace vitrine {
namespace {

constexpr Millis patience = 3s;
constexpr int maxKeptJobs = 64;

} // namespace

StepOutputs::StepOutputs(Database &database, Boxes &boxes, Timeline &timeline, Commands &commands, IdleWatch &idle)
    : m_database(database)
    , m_boxes(boxes)
    , m_timeline(timeline)
    , m_ended(commands.ended.listen(
          [this](const Box &box, const Step &step, const ExecResult &result) { keep(box, step, result); }))
    // boxd answers in order, so these are in before the question that the freeze waits for.
    , m_mayFreeze(idle.mayFreeze.listen([this](const BoxPtr &box) { keepJobs(box); }))
{}

void StepOutputs::keep(const Box &box, const Step &step, const ExecResult &result)
{
    const StepOutput output{.out = result.out.value_or(""),
                            .err = result.err.value_or(""),
                            .truncated = result.truncated.value_or(false),
                            .signal = result.signal,
                            .timedOut = result.timedOut.value_or(false),
                            .endReason = result.endReason};
    // A silent command that simply exits needs no row.
    if (!output.out.empty() || !output.err.empty() || !output.signal.empty() || output.timedOut || output.endReason)
        logFailure(saveStepOutput(m_database, box.id, step.id, output));
}

void StepOutputs::askBox(const BoxPtr &box, const std::string &jobId, int tailBytes, const Done<StepOutput> &done)
{
    if (box->status != BoxState::Ready)
        return done(Error{ErrorCode::Conflict, "The box is not awake."});
    const boxd::WatchJob request{{jobId}, WaitUntil::Exit, {}, 0, tailBytes};
    TRY_ASYNC(done, m_boxes.boxd(*box))->call(request, patience, [tailBytes, done](Result<Proc> answer) {
        const Proc row = TRY_ASYNC(done, std::move(answer));
        const std::string tail = row.logTail.value_or("");
        constexpr int longestCharacter = 4;
        done(StepOutput{.out = std::string(utf8Tail(tail, tailBytes)),
                        .truncated = int(tail.size()) > tailBytes - longestCharacter,
                        .running = row.stillRunning.value_or(false),
                        .exitCode = row.exitCode,
                        .signal = oneLine(row.signal, 20),
                        .endReason = row.endReason});
    });
}

void StepOutputs::keepJobs(const BoxPtr &box)
{
    for (const JobStep &job : unsettledJobs(m_database, box->id, maxKeptJobs).valueOr({})) {
        askBox(box, job.jobId, maxTailBytes, [this, box, job](const Result<StepOutput> &output) {
            if (output)
                logFailure(saveStepOutput(m_database, box->id, job.stepId, *output));
        });
    }
}

Result<StepDetail> StepOutputs::stored(const Box &box, const std::string &stepId) const
{
    if (!TRY(isStepOfBox(m_database, box.id, stepId))) {
        return Error{ErrorCode::NotFound, concat("The box ", box.id, " has no step ", inQuotes(stepId), "."),
                     "List its steps to find the id."};
    }
    StepDetail detail{TRY(m_timeline.step(stepId)), TRY(findStepOutput(m_database, stepId))};
    if (detail.output)
        detail.output->running = detail.output->running && isAlive(box.status);
    else if (detail.kind == StepKind::Exec && detail.exitCode && !TRY(isOutputDropped(m_database, box.id, stepId)))
        detail.output.emplace();
    return detail;
}

void StepOutputs::read(const BoxPtr &box, const std::string &stepId, const Done<StepDetail> &done, int tailBytes)
{
    StepDetail detail = TRY_ASYNC(done, stored(*box, stepId));
    const bool isSettled = detail.bgId.empty() ? detail.ok.has_value() : detail.output && !detail.output->running;
    if (detail.kind != StepKind::Exec || isSettled)
        return done(std::move(detail));
    askBox(box, detail.bgId + detail.execId, tailBytes, [detail, done](Result<StepOutput> live) mutable {
        if (live)
            detail.output = live.take();
        else if (!detail.ok) // it has not started yet, or the box is too busy to say
            detail.output = StepOutput{.running = true};
        done(std::move(detail));
    });
}

} // namespace vitrine
