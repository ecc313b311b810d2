// Screenshots, on request and at the end of a step that changed the screen.
#pragma once

#include "screend/films.h"

namespace vitrine::screend {

class Pictures
{
public:
    Pictures(EventLoop &loop, Workers &workers, Display &display, Size emptyScreen);

    void take(TakePicture request, Done<Picture> done);
    void beginStep(std::string step, Done<Empty> done);
    void endStep(EndStep request, Done<Picture> done);
    Films &films() { return m_films; }

private:
    void encode(Snapshot screen, Picture facts, Done<Picture> done);

    Workers &m_workers;
    Display &m_display;
    StepJudge m_judge;
    Films m_films;
    Registration m_damageWatch;
};

} // namespace vitrine::screend
