#include "screend/input.h"

#include "core/text.h"

#include <xcb/xtest.h>

namespace vitrine::screend {
namespace {

constexpr std::size_t maxRuns = 16;
constexpr std::size_t keysLookedAhead = 256;

} // namespace

Input::Input(EventLoop &loop, Display &display)
    : m_loop(loop)
    , m_display(display)
    , m_keyboard(loop.clock())
{}

void Input::send(SendInput request, Done<Empty> done)
{
    m_display.withSnapshot(
        [this, request = std::move(request), done = std::move(done)](Session &, const Result<Snapshot> &screen) {
            std::vector<Stroke> strokes = TRY_ASYNC(done, strokesOf(request.actions, TRY_ASYNC(done, screen)->size()));
            if (m_runs.size() >= maxRuns)
                return done(Error{ErrorCode::Conflict, "Too many calls are waiting for the mouse and the keyboard.",
                                  "Wait for one call's result before the next."});
            if (request.onlyCheck)
                return done(Empty());
            m_runs.push_back({std::move(strokes), done});
            if (m_runs.size() == 1)
                goOnAfter(0ms);
        });
}

void Input::release()
{
    m_display.withSession([this](Session &session) {
        m_pause.reset();
        for (const Run &run : std::exchange(m_runs, {})) {
            if (run.next == run.strokes.size())
                run.done(Empty());
            else
                run.done(Error{ErrorCode::Conflict,
                               concat("The input was stopped at actions[", run.strokes[run.next].action, "]."),
                               "Take a screenshot before you go on."});
        }
        releaseKeysAndButtons(session.x);
    });
}

void Input::goOnAfter(Millis pause)
{
    m_pause = m_loop.after(pause, [this] { m_display.withSession([this](Session &session) { goOn(session.x); }); });
}

void Input::goOn(XConnection &x)
{
    if (m_runs.empty())
        return;
    Run &run = m_runs.front();
    Result<Empty> outcome = Empty();
    if (run.next < run.strokes.size()) {
        const Result<Millis> pause = strike(x, run);
        x.flush();
        if (pause)
            return goOnAfter(*pause);
        outcome = pause.error();
    }
    // Once this is answered, the server has taken in all that came before.
    x.await(xcb_get_input_focus_reply, xcb_get_input_focus(x.get()));
    run.done(outcome);
    m_runs.pop_front();
    goOnAfter(0ms);
}

Result<Millis> Input::strike(XConnection &x, Run &run)
{
    const Stroke &stroke = run.strokes[run.next];
    const auto fake = [&](std::uint8_t type) {
        xcb_test_fake_input(x.get(), type, std::uint8_t(stroke.button), XCB_CURRENT_TIME, x.root(),
                            std::int16_t(stroke.to.x), std::int16_t(stroke.to.y), 0);
    };
    if (stroke.kind == Stroke::Keys) {
        if (run.next == 0 || run.strokes[run.next - 1].action != stroke.action)
            m_keyboard.readLayout(x);
        if (!m_keyboard.has(stroke.keys)) {
            std::vector<Keysym> upcoming;
            for (std::size_t index = run.next; index < run.strokes.size() && upcoming.size() < keysLookedAhead; ++index)
                upcoming.insert(upcoming.end(), run.strokes[index].keys.begin(), run.strokes[index].keys.end());
            return m_keyboard.makeRoomFor(x, upcoming);
        }
        m_keyboard.press(x, stroke.keys);
    } else if (stroke.kind == Stroke::Move) {
        fake(XCB_MOTION_NOTIFY);
    } else if (stroke.kind != Stroke::Wait) {
        fake(stroke.kind == Stroke::ButtonDown ? XCB_BUTTON_PRESS : XCB_BUTTON_RELEASE);
    }
    ++run.next;
    return stroke.pause;
}

} // namespace vitrine::screend
