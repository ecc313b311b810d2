#include "screend/strokes.h"

#include "core/text.h"

namespace vitrine::screend {
namespace {

// Quick for a person, yet time enough for a program to draw a pressed button, or to move the focus.
constexpr Millis movePause = 15ms;
constexpr Millis buttonPause = 30ms;
constexpr Millis notchPause = 8ms;
constexpr Millis characterPause = 4ms;
constexpr Millis chordPause = 30ms;
// Programs begin a drag only after several movements.
constexpr int dragSteps = 12;

enum Wheel { Up = 4, Down, Left, Right };

class Plan
{
public:
    explicit Plan(Size screen)
        : m_screen(screen)
    {}

    Result<std::vector<Stroke>> of(const InputAction &action)
    {
        if (action.click)
            TRY(click(*action.click));
        if (action.move)
            TRY(move(*action.move));
        if (action.drag)
            TRY(drag(*action.drag));
        if (action.scroll)
            TRY(scroll(*action.scroll));
        for (const Keysym keysym : TRY(keysymsOfText(action.type.value_or(""))))
            m_strokes.push_back({.kind = Stroke::Keys, .pause = characterPause, .keys = {keysym}});
        if (action.key)
            m_strokes.push_back({.kind = Stroke::Keys, .pause = chordPause, .keys = TRY(keysymsOfChord(*action.key))});
        if (action.waitMs)
            m_strokes.push_back({Stroke::Wait, Millis(*action.waitMs)});
        return std::exchange(m_strokes, {});
    }

private:
    Result<void> check(const ScreenPoint &point) const
    {
        if (point.x >= 0 && point.y >= 0 && point.x < m_screen.width && point.y < m_screen.height)
            return {};
        return invalidArgument(
            concat("The point ", point.x, ',', point.y, " is off the screen, which is ", m_screen.width, " x ",
                   m_screen.height, "."),
            concat("x goes from 0 to ", m_screen.width - 1, ", and y from 0 to ", m_screen.height - 1, "."));
    }

    Result<void> move(const ScreenPoint &to)
    {
        m_strokes.push_back({Stroke::Move, movePause, to});
        return check(to);
    }

    void tap(int button, int count, Millis pause)
    {
        for (int number = 0; number < count; ++number) {
            m_strokes.push_back({.kind = Stroke::ButtonDown, .pause = pause, .button = button});
            m_strokes.push_back({.kind = Stroke::ButtonUp, .pause = pause, .button = button});
        }
    }

    Result<void> click(const Click &wanted)
    {
        TRY(move(wanted));
        tap(int(wanted.button) + 1, wanted.count, buttonPause);
        return {};
    }

    Result<void> drag(const Drag &wanted)
    {
        TRY(move(wanted));
        TRY(check({wanted.toX, wanted.toY}));
        m_strokes.push_back({.kind = Stroke::ButtonDown, .pause = buttonPause, .button = int(wanted.button) + 1});
        for (int step = 1; step <= dragSteps; ++step)
            TRY(move({wanted.x + (wanted.toX - wanted.x) * step / dragSteps,
                      wanted.y + (wanted.toY - wanted.y) * step / dragSteps}));
        m_strokes.push_back({Stroke::Wait, buttonPause});
        m_strokes.push_back({.kind = Stroke::ButtonUp, .pause = buttonPause, .button = int(wanted.button) + 1});
        return {};
    }

    Result<void> scroll(const Scroll &wanted)
    {
        TRY(move(wanted));
        tap(wanted.dy < 0 ? Up : Down, std::abs(wanted.dy), notchPause);
        tap(wanted.dx < 0 ? Left : Right, std::abs(wanted.dx), notchPause);
        return {};
    }

    Size m_screen;
    std::vector<Stroke> m_strokes;
};

} // namespace

Result<std::vector<Stroke>> strokesOf(const std::vector<InputAction> &actions, Size screen)
{
    std::vector<Stroke> strokes;
    for (std::size_t index = 0; index < actions.size(); ++index) {
        Result<std::vector<Stroke>> part = Plan(screen).of(actions[index]);
        if (!part)
            return invalidArgument(concat("actions[", index, "]: ", part.error().message, " No action was run."),
                                   part.error().hint);
        for (Stroke &stroke : *part) {
            stroke.action = index;
            strokes.push_back(std::move(stroke));
        }
    }
    return strokes;
}

} // namespace vitrine::screend
