// Screenshots, on request and at the end of a step that changed the screen.
#pragma once

#include "protocol/screend_messages.h"
#include "screend/display.h"
#include "screend/step_judge.h"

namespace vitrine::screend {

class Pictures
{
public:
    Pictures(EventLoop &loop, Workers &workers, Display &display, Size emptyScreen);

    void take(Done<Picture> done);
    void beginStep(std::string step, Done<Empty> done);
    void endStep(std::string step, Done<Picture> done);

private:
    void encode(Snapshot screen, int windows, Done<Picture> done);

    Workers &m_workers;
    Display &m_display;
    StepJudge m_judge;
    Registration m_damageWatch;
};

} // namespace vitrine::screend
