// Decides, from one reading of a box to the next, whether it is out of room and which of its commands are stopped.
#pragma once

#include "keeper/disk_reading.h"

namespace vitrine::keeper {

struct DiskRoom
{
    std::int64_t limitBytes = 0; // 0: none
    bool hostIsLow = false;
    bool hostHasShrunk = false; // since the last reading
};

class DiskAccount
{
public:
    // For a box that has just started with `bytes`. Of any other, the first reading blames nobody.
    static DiskAccount ofNewBox(std::int64_t bytes);

    // Gives the families to stop.
    std::vector<int> judge(DiskReading reading, const DiskRoom &room);

    std::int64_t bytes() const { return m_bytes; }
    bool isOver() const { return m_isOver; }
    bool isLocked() const { return m_isLocked; }
    bool hostWasLow() const { return m_hostWasLow; }

private:
    std::int64_t m_bytes = 0;
    bool m_isOver = false;
    bool m_isLocked = false;
    std::optional<DiskReading> m_mark;   // growth and the families' counters are reckoned from here
    std::optional<std::int64_t> m_floor; // the least that it has held since it ran out of room and was dealt with
    bool m_wasFull = false;
    bool m_hostWasLow = false;
};

} // namespace vitrine::keeper
