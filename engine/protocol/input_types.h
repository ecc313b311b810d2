// The mouse, the keyboard and the clipboard in the API.
#pragma once

#include "protocol/step_types.h"

namespace vitrine {

enum class MouseButton { Left, Middle, Right };
EnumNames enumNames(MouseButton);

struct ScreenPoint
{
    int x = 0;
    int y = 0;
    void describe(Fields &f);
};

struct Click : ScreenPoint
{
    MouseButton button = MouseButton::Left;
    int count = 1;
    void describe(Fields &f);
};

struct Drag : ScreenPoint
{
    int toX = 0;
    int toY = 0;
    MouseButton button = MouseButton::Left;
    void describe(Fields &f);
};

struct Scroll : ScreenPoint
{
    int dx = 0;
    int dy = 0;
    void describe(Fields &f);
};

// Exactly one member is set.
struct InputAction
{
    std::optional<Click> click;
    std::optional<ScreenPoint> move;
    std::optional<Drag> drag;
    std::optional<Scroll> scroll;
    std::optional<std::string> type;
    std::optional<std::string> key;
    std::optional<int> waitMs;
    void describe(Fields &f);
};

struct InputRequest
{
    std::string id;
    std::string note;
    std::vector<InputAction> actions;
    void describe(Fields &f);
};

struct InputResult : CarriesNotes
{
    int actions = 0;
    std::int64_t ms = 0;
    void describe(Fields &f);
};

constexpr std::size_t maxClipboardBytes = 1 << 20;

struct ClipboardText
{
    std::string text;
    void describe(Fields &f);
};

struct SetClipboardRequest : ClipboardText
{
    std::string id;
    void describe(Fields &f);
};

} // namespace vitrine
