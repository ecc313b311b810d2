#include "review/takeover_requests.h"

#include "core/ids.h"
#include "core/text.h"
#include "store/database.h"
#include "store/links.h"

namespace vitrine {
namespace {

const char *hintFor(TakeoverOutcome outcome)
{
    switch (outcome) {
    case TakeoverOutcome::Waiting:
        return "The person has not handed the box back yet. Call again with this takeoverId.";
    case TakeoverOutcome::HandedBack:
        return "Look at the screen before you go on.";
    case TakeoverOutcome::Declined:
        return "The person answered without taking the box over.";
    case TakeoverOutcome::Expired:
        return "The person took the box over, and went away without handing it back. Look at what was done.";
    case TakeoverOutcome::Closed:
        break;
    }
    return "It was closed without an answer: the box ended, or a newer request took its place.";
}

} // namespace

TakeoverRequests::TakeoverRequests(EventLoop &loop, Database &database, const Links &links, Boxes &boxes,
                                   Timeline &timeline)
    : m_clock(loop.clock())
    , m_database(database)
    , m_links(links)
    , m_boxes(boxes)
    , m_timeline(timeline)
    , m_waits(loop)
{}

Result<void> TakeoverRequests::restore()
{
    for (const TakeoverRow &request : TRY(waitingTakeoverRequests(m_database))) {
        const BoxPtr box = TRY(m_boxes.find(request.boxId));
        box->takeoverRequest = PendingTakeover{request.takeoverId, request.at, request.note};
        if (!requireRunning(*box))
            TRY(conclude(box, TakeoverOutcome::Closed, {}));
    }
    return {};
}

void TakeoverRequests::ask(const AskTakeoverRequest &request, Actor actor, const Cancellation &cancellation,
                           const Done<TakeoverResult> &done)
{
    const TakeoverRow asked = TRY_ASYNC(done, findOrPost(request, actor));
    const Millis time = asked.outcome == TakeoverOutcome::Waiting ? fromSeconds(request.waitSec) : 0ms;
    m_waits.add(asked.takeoverId, time, cancellation, [this, asked, actor, cancellation, done] {
        const TakeoverRow current = TRY_ASYNC(done, find(asked.boxId, asked.takeoverId));
        if (actor == Actor::Agent && !cancellation.isCancelled())
            m_timeline.markAnswerRead(current.boxId, current.takeoverId);
        done(resultOf(current));
    });
}

Result<TakeoverRow> TakeoverRequests::findOrPost(const AskTakeoverRequest &request, Actor actor)
{
    const BoxPtr box = TRY(m_boxes.find(request.id));
    if (!request.takeoverId.empty())
        return find(box->id, request.takeoverId);
    if (trimmed(request.note).empty())
        return invalidArgument(R"("note" is required.)",
                               R"(Say what the person should do, or give a "takeoverId" to go on waiting.)");
    TRY(requireRunning(*box));
    if (box->takeoverRequest && box->takeoverRequest->note == request.note)
        return find(box->id, box->takeoverRequest->takeoverId);

    TRY(conclude(box, TakeoverOutcome::Closed, {}));
    const PendingTakeover pending{newId("takeover"), m_clock.now(), request.note};
    TakeoverRow posted{pending, box->id};
    TRY(m_timeline.add(*box, {.kind = StepKind::Takeover,
                              .actor = actor,
                              .note = "Asked the person to take over",
                              .summary = request.note,
                              .ok = true}));
    TRY(saveTakeoverRequest(m_database, posted));
    box->takeoverRequest = pending;
    m_boxes.changed.notify(*box);
    return posted;
}

Result<void> TakeoverRequests::conclude(const BoxPtr &box, TakeoverOutcome outcome, const std::string &message)
{
    if (!box->takeoverRequest)
        return {};
    const TakeoverRow request{*box->takeoverRequest, box->id, outcome, message};
    const Result<void> stored = m_database.transaction([&]() -> Result<void> {
        TRY(saveTakeoverRequest(m_database, request));
        if (outcome == TakeoverOutcome::Closed)
            return {};
        return m_timeline.tellAgent(
            *box, {.message = message, .takeoverId = request.takeoverId, .outcome = std::string(nameOf(outcome))});
    });
    // An answer that could not be stored can be given again, but a box that has ended asks for nothing.
    if (!stored && requireRunning(*box))
        return stored.error();
    box->takeoverRequest.reset();
    m_boxes.changed.notify(*box);
    m_waits.answered(request.takeoverId);
    return {};
}

Result<TakeoverRow> TakeoverRequests::find(const std::string &boxId, const std::string &takeoverId) const
{
    if (std::optional<TakeoverRow> request = TRY(findTakeoverRequest(m_database, takeoverId));
        request && request->boxId == boxId)
        return std::move(*request);
    return Error{ErrorCode::NotFound, concat("This box has no takeover request ", inQuotes(takeoverId), "."),
                 "Use a takeoverId that asking for a takeover returned."};
}

TakeoverResult TakeoverRequests::resultOf(const TakeoverRow &request) const
{
    const bool waits = request.outcome == TakeoverOutcome::Waiting;
    return {{},
            request.takeoverId,
            request.outcome,
            request.message,
            waits ? m_links.takeoverPage(request.boxId) : std::string(),
            hintFor(request.outcome)};
}

} // namespace vitrine
