#include "exec/procs.h"

#include "core/log.h"
#include "core/process.h"
#include "core/text.h"
#include "exec/exec_report.h"

namespace vitrine {
namespace {

constexpr Millis grace = 30s;
constexpr int usualTailBytes = 4096;
// A list can have hundreds of rows.
constexpr int usualListTailBytes = 256;
constexpr int maxListTailBytes = 2048;

Result<void> check(const ProcsRequest &request)
{
    const std::string action = inQuotes(nameOf(request.action));
    if (request.action == ProcsAction::List && !request.bgId.empty())
        return invalidArgument(R"("bgId" does not go with the action "list".)", R"(Set "action" to wait or stop.)");
    if (request.action != ProcsAction::List && request.bgId.empty())
        return invalidArgument(concat(R"("bgId" is required for the action )", action, '.'),
                               "Give a bgId or an execId.");
    if (request.action != ProcsAction::Wait
        && (request.until == WaitUntil::Ready || request.ready.port || !request.ready.log.empty()))
        return invalidArgument(concat(R"("until", "readyPort" and "readyLog" do not go with the action )", action, '.'),
                               "Use wait.");
    if ((request.action == ProcsAction::Signal) == request.signal.empty())
        return invalidArgument(R"("signal" and the action "signal" go together.)", "Give both, or neither.");
    return {};
}

std::string hintFor(const ProcsRequest &request, const Proc &row)
{
    const bool running = row.stillRunning.value_or(false) || row.leftoverChildren;
    if (request.action == ProcsAction::Stop && running)
        return "Some of its processes have not ended yet. Stop it again, or stop the box.";
    if (request.action != ProcsAction::Wait)
        return {};
    if (request.until == WaitUntil::Ready && !row.ready.value_or(false))
        return running ? "It is not ready yet. Read logTail, or wait again."
                       : "It ended without becoming ready. Read logTail.";
    if (request.until == WaitUntil::Exit && row.stillRunning.value_or(false))
        return "It is still running. Wait again, or stop it.";
    if (row.endReason == EndReason::OutOfMemory)
        return "The box ran out of memory. Run fewer heavy jobs at once, or start a box with a larger memoryMb.";
    return {};
}

} // namespace

Procs::Procs(Boxes &boxes, Timeline &timeline, Commands &commands)
    : m_boxes(boxes)
    , m_timeline(timeline)
    , m_commands(commands)
{}

template<class Request>
void Procs::ask(const BoxPtr &box, Request request, Millis takes, const Done<typename Request::Reply> &done) const
{
    const auto answered = [box, done](Result<typename Request::Reply> reply) {
        done(reply ? std::move(reply) : explainBoxdFailure(*box, reply.error()));
    };
    TRY_ASYNC(answered, m_boxes.boxd(*box))->call(std::move(request), takes + grace, answered);
}

void Procs::run(const ProcsRequest &request, Actor actor, const Done<ProcsResult> &done) const
{
    TRY_ASYNC(done, check(request));
    const BoxPtr box = TRY_ASYNC(done, m_boxes.findRunning(request.id));
    const int tailBytes = request.tailBytes.value_or(usualTailBytes);
    const auto withRow = [self = *this, box, request, actor, done](Result<Proc> answered) {
        Proc row = TRY_ASYNC(done, std::move(answered));
        if (request.action == ProcsAction::Stop) {
            logFailure(self.m_timeline.add(*box, {.kind = StepKind::Procs,
                                                  .actor = actor,
                                                  .note = "Stopped a command",
                                                  .summary = oneLine(row.cmd.value_or(""), 500),
                                                  .ok = true}));
        }
        self.answer(box, request, std::move(row), done);
    };
    switch (request.action) {
    case ProcsAction::List:
        return list(box, request, done);
    case ProcsAction::Wait: {
        const Millis patience = fromSeconds(request.timeoutSec);
        return ask(box, boxd::WatchJob{{request.bgId}, request.until, request.ready, patience.count(), tailBytes},
                   patience, withRow);
    }
    case ProcsAction::Stop:
        return ask(box, boxd::StopJob{{request.bgId}, tailBytes}, 0ms, withRow);
    case ProcsAction::Signal:
        return ask(box, boxd::SignalJob{{request.bgId}, TRY_ASYNC(done, signalNumber(request.signal))}, 0ms,
                   [self = *this, box, id = request.bgId, tailBytes, withRow](const Result<Empty> &sent) {
                       TRY_ASYNC(withRow, sent);
                       self.ask(box, boxd::WatchJob{{id}, WaitUntil::Exit, {}, 0, tailBytes}, 0ms, withRow);
                   });
    }
}

void Procs::list(const BoxPtr &box, const ProcsRequest &request, const Done<ProcsResult> &done) const
{
    const int tailBytes = std::min(request.tailBytes.value_or(usualListTailBytes), maxListTailBytes);
    ask(box, boxd::ListJobs{tailBytes}, 0ms, [done](Result<boxd::ProcList> jobs) {
        ProcsResult result;
        result.procs = TRY_ASYNC(done, std::move(jobs)).procs;
        done(std::move(result));
    });
}

void Procs::answer(const BoxPtr &box, const ProcsRequest &request, Proc row, const Done<ProcsResult> &done) const
{
    ProcsResult result{std::move(row)};
    result.hint = result.endReason == EndReason::DiskFull ? diskFullHint : hintFor(request, result);
    if (!result.logPath.empty() || result.stillRunning.value_or(true))
        return done(std::move(result));
    m_commands.resultOf(box, request.bgId, request.tailBytes.value_or(maxTailBytes),
                        [result, done](Result<ExecResult> ended) mutable {
                            result.result = TRY_ASYNC(done, std::move(ended));
                            done(std::move(result));
                        });
}

} // namespace vitrine
