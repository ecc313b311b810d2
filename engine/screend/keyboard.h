// Presses keys through XTEST. A character that the layout lacks is first put on a key that the layout does not use.
#pragma once

#include "screend/key_names.h"
#include "screend/x_connection.h"

#include <array>
#include <span>

namespace vitrine::screend {

class Keyboard
{
public:
    explicit Keyboard(const Clock &clock)
        : m_clock(clock)
    {}

    // Programs in the box may have changed it. Also ends Caps Lock, which would invert what is typed.
    void readLayout(XConnection &x);
    bool has(std::span<const Keysym> keysyms) const;
    // Finds keys for as many of `upcoming` as it can, in order. Says how long to wait before going on.
    Result<Millis> makeRoomFor(XConnection &x, std::span<const Keysym> upcoming);
    // Down in order, then up in reverse.
    void press(XConnection &x, std::span<const Keysym> chord);

private:
    struct Place
    {
        xcb_keycode_t code = 0;
        bool isShifted = false;
        bool operator==(const Place &other) const = default;
    };
    struct Spare
    {
        Place place;
        std::optional<std::chrono::nanoseconds> usedAt;
    };

    std::optional<Place> placeOf(Keysym keysym) const;
    void touch(const Place &place);
    void bind(XConnection &x, const Place &place, Keysym keysym);

    const Clock &m_clock;
    std::map<xcb_keycode_t, std::array<Keysym, 2>> m_layout; // without Shift, and with it
    std::vector<Spare> m_spares;
};

// Also those that a viewer holds.
void releaseKeysAndButtons(XConnection &x);

} // namespace vitrine::screend
