// Bounds on what a box can make vitrine-screend do again and again: write to the log, and start over.
#pragma once

#include "core/clock.h"

#include <deque>

namespace vitrine::screend {

// Like logLine(), but falls silent after a few dozen lines.
void logIncident(std::string_view message);

// Allows any number of restarts over time, but not a burst of them.
class RestartBudget
{
public:
    static constexpr std::size_t burst = 5;
    static constexpr Millis period = 30s;

    explicit RestartBudget(const Clock &clock)
        : m_clock(clock)
    {}

    bool spend();

private:
    const Clock &m_clock;
    std::deque<std::chrono::nanoseconds> m_recent;
};

} // namespace vitrine::screend
