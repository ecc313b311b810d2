// Carries out an agent's actions, one list after another, without holding up anything else.
#pragma once

#include "protocol/screend_messages.h"
#include "screend/display.h"
#include "screend/keyboard.h"
#include "screend/strokes.h"

namespace vitrine::screend {

class Input
{
public:
    Input(EventLoop &loop, Display &display);

    void send(SendInput request, Done<Empty> done);
    void release();

private:
    struct Run
    {
        std::vector<Stroke> strokes;
        Done<Empty> done;
        std::size_t next = 0;
    };

    void goOnAfter(Millis pause);
    void goOn(XConnection &x);
    // Gives the pause that is to follow.
    Result<Millis> strike(XConnection &x, Run &run);

    EventLoop &m_loop;
    Display &m_display;
    Keyboard m_keyboard;
    std::deque<Run> m_runs;
    Registration m_pause;
};

} // namespace vitrine::screend
