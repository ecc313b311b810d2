// Time, from a clock that tests can advance.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace vitrine {

using namespace std::chrono_literals;
using Millis = std::chrono::milliseconds;
using Timestamp = std::chrono::time_point<std::chrono::system_clock, Millis>;

class Clock
{
public:
    Timestamp now() const;
    // For measuring durations: it never jumps when the machine's time is set.
    std::chrono::nanoseconds steady() const;
    void advance(Millis amount) { m_offset += amount; }

private:
    Millis m_offset{0};
};

Millis fromSeconds(double seconds);
// RFC 3339 in UTC, with milliseconds.
std::string formatTime(Timestamp time);
std::optional<Timestamp> parseTime(std::string_view text);

} // namespace vitrine
