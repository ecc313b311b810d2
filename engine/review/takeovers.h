// The person's control of a box: taking it, handing it back, and its ending by itself.
#pragma once

#include "boxes/life_cycle.h"
#include "review/takeover_requests.h"
#include "screen/step_capture.h"

namespace vitrine {

class Takeovers
{
public:
    Takeovers(EventLoop &loop, const Settings &settings, LifeCycle &lifeCycle, Boxes &boxes, Timeline &timeline,
              Screens &screens, StepCapture &capture, TakeoverRequests &requests);

    // Taking a box that the person already has extends the hold.
    Result<void> take(const BoxPtr &box, const std::string &reason);
    // Handing back a box that the agent has passes on the message, and declines its request for a takeover.
    Result<void> handBack(const BoxPtr &box, const std::string &message);
    // For a box that was taken over when the last engine ended.
    void resume(const BoxPtr &box);

private:
    Result<void> end(const BoxPtr &box, TakeoverOutcome outcome, const std::string &message);
    void scheduleEnd(const BoxPtr &box);

    EventLoop &m_loop;
    const Settings &m_settings;
    Boxes &m_boxes;
    Timeline &m_timeline;
    Screens &m_screens;
    StepCapture &m_capture;
    TakeoverRequests &m_requests;
    std::map<std::string, Registration> m_ends; // by box
    Registration m_viewersChanged;
    Registration m_boxEnding;
};

} // namespace vitrine
