// Tells a blinking text cursor, a small area that keeps going back and forth between two looks, from a real change.
#pragma once

#include "screend/image.h"

#include <optional>

namespace vitrine::screend {

// A small area that looked one way and then another. It may be blinking.
class Blink
{
public:
    static bool isSmall(const Rect &area);
    // Nothing if the two images differ in too large an area, which must not be empty.
    static std::optional<Blink> suspect(const Image &before, const Image &after, const Rect &changed);

    // Looks at a later state of the screen, and says whether the area has turned to its other look.
    bool observe(const Image &screen);
    // It went back, and forth again. Going back once is not enough: that may be an undo.
    bool isConfirmed() const { return m_turns >= 2; }
    // A bar, an underline or an upright block, unlike a tick box or a character with a cursor after it.
    bool hasCursorShape() const;
    // The same area and the same two looks, in either order.
    bool isSameAs(const Blink &other) const;

private:
    Blink(const Rect &area, Image before, Image after);

    Rect m_area;
    Image m_before;
    Image m_after;
    int m_turns = 0;
};

} // namespace vitrine::screend
