#include "protocol/input_types.h"

namespace vitrine {

EnumNames enumNames(MouseButton)
{
    static constexpr std::string_view names[] = {"left", "middle", "right"};
    return names;
}

void ScreenPoint::describe(Fields &f)
{
    f.add("x", x).required();
    f.add("y", y).required();
}

void Click::describe(Fields &f)
{
    ScreenPoint::describe(f);
    f.add("button", button);
    f.add("count", count).range(1, 3);
}

void Drag::describe(Fields &f)
{
    ScreenPoint::describe(f);
    f.add("toX", toX).required();
    f.add("toY", toY).required();
    f.add("button", button);
}

void Scroll::describe(Fields &f)
{
    ScreenPoint::describe(f);
    f.add("dx", dx, "Notches right.").range(-100, 100);
    f.add("dy", dy, "Notches down.").range(-100, 100);
}

void InputAction::describe(Fields &f)
{
    f.add("click", click);
    f.add("move", move);
    f.add("drag", drag);
    f.add("scroll", scroll);
    f.add("type", type, "Any text.").maxBytes(maxTextBytes);
    f.add("key", key, "Such as Enter or ctrl+l.").maxBytes(100);
    f.add("waitMs", waitMs).range(0, 30'000);
}

void InputRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("note", note, "For the person: what this is for.").requiredOverMcp().maxBytes(maxTextBytes).omitEmpty();
    f.add("actions", actions, "Each has one member.").required();
}

void InputResult::describe(Fields &f)
{
    f.add("actions", actions);
    f.add("ms", ms);
    CarriesNotes::describe(f);
}

void ClipboardText::describe(Fields &f)
{
    f.add("text", text).allowNul().maxBytes(maxClipboardBytes);
}

void SetClipboardRequest::describe(Fields &f)
{
    addBoxId(f, id);
    ClipboardText::describe(f);
}

} // namespace vitrine
