// Shows the screen to the takes of the running steps, whenever the X server reports drawing and at no other time.
#pragma once

#include "screend/display.h"
#include "screend/take.h"

namespace vitrine::screend {

class Films
{
public:
    Films(EventLoop &loop, Display &display, StepJudge &judge);

    void start(FilmStep request, Done<Film> done);
    void cut(std::string step);
    // Ends the step's film on `screen`, and says whether the step changed the screen.
    void endStep(const std::string &step, const Snapshot &screen, const std::function<void(bool changed)> &verdict);

private:
    struct Running
    {
        std::shared_ptr<Take> take;
        bool coversStep = false; // it has seen all that the step did
    };

    void stop(const std::string &step);
    void lookSoon();
    void show(const Snapshot &screen);

    EventLoop &m_loop;
    Display &m_display;
    StepJudge &m_judge;
    std::map<std::string, Running> m_running; // by step
    std::chrono::nanoseconds m_lastLook{};
    Registration m_nextLook;
    Registration m_damageWatch;
};

} // namespace vitrine::screend
