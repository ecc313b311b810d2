#include "screend/blink.h"

#include <algorithm>

namespace vitrine::screend {
namespace {

// A block cursor in large type at twice the usual scale.
constexpr Size largestArea{48, 96};
constexpr int thickestBar = 4;

} // namespace

Blink::Blink(const Rect &area, Image before, Image after)
    : m_area(area)
    , m_before(std::move(before))
    , m_after(std::move(after))
{}

bool Blink::isSmall(const Rect &area)
{
    return area.width <= largestArea.width && area.height <= largestArea.height;
}

std::optional<Blink> Blink::suspect(const Image &before, const Image &after, const Rect &changed)
{
    if (before.size() != after.size() || !isSmall(changed))
        return std::nullopt;
    return Blink(changed, cropped(before, changed), cropped(after, changed));
}

bool Blink::observe(const Image &screen)
{
    const Image &awaited = m_turns % 2 == 0 ? m_before : m_after;
    if (!screen.contains(m_area) || cropped(screen, m_area) != awaited)
        return false;
    ++m_turns;
    return true;
}

bool Blink::hasCursorShape() const
{
    const auto [width, height] = m_before.size();
    if (std::min(width, height) > thickestBar && 2 * height < 3 * width)
        return false;
    int changed = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x)
            changed += m_before.row(y)[x] != m_after.row(y)[x] ? 1 : 0;
    }
    // Not quite every pixel: the letter beneath may share some with the cursor.
    return 4 * changed >= 3 * width * height;
}

bool Blink::isSameAs(const Blink &other) const
{
    return m_area == other.m_area
           && ((m_before == other.m_before && m_after == other.m_after)
               || (m_before == other.m_after && m_after == other.m_before));
}

} // namespace vitrine::screend
