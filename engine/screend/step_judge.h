// Decides whether a step changed the screen.
//
// Two looks are compared, and a difference small enough to be a text cursor is then watched for a moment, to see
// whether it blinks.
#pragma once

#include "core/notify.h"
#include "screend/blink.h"
#include "screend/step_memory.h"

#include <list>

namespace vitrine::screend {

class StepJudge
{
public:
    // Longer than a cursor stays on or off. A verdict takes at most twice this.
    static constexpr Millis patience = 1200ms;
    static constexpr Millis pauseBetweenLooks = 30ms;

    // `look` is to read the screen, and pass it to observe().
    StepJudge(EventLoop &loop, Size emptyScreen, std::function<void()> look);

    void begin(const std::string &step, Snapshot screen);
    // A step that is not known began on the empty screen.
    Snapshot firstLook(const std::string &step) const;
    void forget(const std::string &step) { m_steps.forget(step); }
    void compare(const Snapshot &before, const Snapshot &screen, std::function<void(bool changed)> verdict);

    void screenBecameStale();
    void observe(const Image &screen);

private:
    struct Doubt
    {
        Blink blink;
        std::function<void(bool)> verdict;
        Registration deadline;
    };
    using Doubts = std::list<Doubt>;

    void lookSoon();
    void waitForTurn(Doubts::iterator doubt);
    void settle(Doubts::iterator doubt, bool changed);

    EventLoop &m_loop;
    Size m_emptyScreen;
    std::function<void()> m_look;
    StepMemory m_steps;
    Doubts m_doubts;
    std::optional<Blink> m_cursor; // the last one seen blinking, which need not be watched again
    Registration m_nextLook;
};

} // namespace vitrine::screend
