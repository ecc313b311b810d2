// Reads the screen's pixels, and only when the X server has reported damage since the last time.
#pragma once

#include "screend/image.h"
#include "screend/x_connection.h"

namespace vitrine::screend {

// Of a screen that a box has made larger than this with RandR, only the top left is read.
constexpr int maxScreenSide = 3840;

class Capture
{
public:
    explicit Capture(XConnection &x);

    // The same snapshot as before if nothing was drawn, which costs one round trip to find out.
    Result<Snapshot> current();
    bool isStale() const { return m_damaged; }

    // Comes once after each current(), at the first drawing. Listeners must not use the connection.
    Signal<> becameStale;

private:
    // Memory that the X server writes pixels into.
    struct Segment
    {
        std::uint32_t id = 0;
        std::span<const std::uint32_t> pixels;
        Registration mapping;
    };

    void handle(const xcb_generic_event_t &event);
    Result<void> reserve(std::size_t pixelCount);
    Result<Snapshot> read();
    Error broken();

    XConnection &m_x;
    std::uint32_t m_damage;
    std::uint8_t m_damageEvent;
    Registration m_events;
    Segment m_segment;
    Snapshot m_snapshot;
    bool m_damaged = true;
};

} // namespace vitrine::screend
