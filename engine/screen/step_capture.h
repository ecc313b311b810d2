// Keeps a screenshot for each step during which the screen changes.
#pragma once

#include "screen/screens.h"

namespace vitrine {

class StepCapture
{
public:
    // What a command did may take this long to appear.
    static constexpr Millis settleTime = 600ms;

    StepCapture(EventLoop &loop, Boxes &boxes, Screens &screens);

    // `ready` is called once the screen's present look is noted, or cannot be: a broken screen never holds up a step.
    void begin(const BoxPtr &box, const std::string &stepId, const std::function<void()> &ready);
    // The picture follows after the settle time, or when the next step begins.
    void end(const BoxPtr &box, const std::string &stepId);
    // Takes the pictures that are due now, for a box that is about to go.
    void settle(const BoxPtr &box, const std::function<void()> &done);

private:
    struct Settling
    {
        std::string stepId;
        Registration timer;
    };

    void takeDue(const BoxPtr &box);
    void take(const BoxPtr &box, const std::string &stepId);

    EventLoop &m_loop;
    Boxes &m_boxes;
    Screens &m_screens;
    std::multimap<std::string, Settling> m_settling; // by box
    // Whoever waits for a box's pictures is called when the last one in progress lets go of this.
    std::map<std::string, std::weak_ptr<std::vector<Registration>>> m_inProgress;
    Guard m_guard;
};

} // namespace vitrine
