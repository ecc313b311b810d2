#include "review/takeovers.h"

#include "core/log.h"
#include "core/text.h"

namespace vitrine {

Takeovers::Takeovers(EventLoop &loop, const Settings &settings, LifeCycle &lifeCycle, Boxes &boxes, Timeline &timeline,
                     Screens &screens, StepCapture &capture, TakeoverRequests &requests)
    : m_loop(loop)
    , m_settings(settings)
    , m_boxes(boxes)
    , m_timeline(timeline)
    , m_screens(screens)
    , m_capture(capture)
    , m_requests(requests)
{
    m_viewersChanged = screens.viewersChanged.listen([this](const BoxPtr &box, int) { resume(box); });
    m_boxEnding =
        lifeCycle.ending.listen([this](const BoxPtr &box) { logFailure(end(box, TakeoverOutcome::Closed, {})); });
}

Result<void> Takeovers::take(const BoxPtr &box, const std::string &reason)
{
    const Timestamp now = m_loop.clock().now();
    if (!box->takeover) {
        const Step step =
            TRY(m_timeline.add(*box, {.kind = StepKind::Takeover, .actor = Actor::Human, .note = reason}));
        m_capture.beginTakeover(box, step.id);
        box->takeover = Takeover{now, "The person is using the box's screen."};
    }
    if (!trimmed(reason).empty())
        box->takeover->reason = reason;
    box->takeover->until = now + std::chrono::minutes(m_settings.takeoverMaxMin);
    scheduleEnd(box);
    return m_boxes.save(box);
}

Result<void> Takeovers::handBack(const BoxPtr &box, const std::string &message)
{
    if (!box->takeoverRequest && !trimmed(message).empty())
        TRY(m_timeline.tellAgent(*box, {.message = message}));
    return end(box, box->takeover ? TakeoverOutcome::HandedBack : TakeoverOutcome::Declined, message);
}

Result<void> Takeovers::end(const BoxPtr &box, TakeoverOutcome outcome, const std::string &message)
{
    // The agent's next call comes in a later turn, so it finds the box handed back.
    Result<void> concluded = m_requests.conclude(box, outcome, message);
    if (!box->takeover)
        return concluded;
    box->takeover.reset();
    m_ends.erase(box->id);
    for (Step &step : m_timeline.running(*box).valueOr({})) {
        if (step.kind != StepKind::Takeover)
            continue;
        step.ok = true;
        step.summary = message;
        m_timeline.finish(*box, step);
        m_capture.end(box, step.id);
    }
    TRY(m_boxes.save(box));
    return concluded;
}

void Takeovers::resume(const BoxPtr &box)
{
    if (box->takeover)
        scheduleEnd(box);
}

// So that a person who walks away does not lock the agent out.
void Takeovers::scheduleEnd(const BoxPtr &box)
{
    Millis left = box->takeover->until - m_loop.clock().now();
    if (m_screens.viewerCount(*box) == 0)
        left = std::min<Millis>(left, std::chrono::minutes(m_settings.takeoverAwayMin));
    m_ends[box->id] = m_loop.after(left, [this, box] { logFailure(end(box, TakeoverOutcome::Expired, {})); });
}

} // namespace vitrine
