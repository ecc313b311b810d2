#include "keeper/disk_rules.h"

#include <algorithm>
#include <map>
#include <utility>

namespace vitrine::keeper {
namespace {

// Less is what reading, deleting and a server's log cost.
constexpr std::int64_t notableGrowth = 1 << 20;
constexpr std::int64_t notableWriting = 256 << 10;
constexpr std::int64_t growthBeforeLock = 16 << 20;

// The families whose counter has risen by `least`, and by a `part`th of the greatest rise.
std::vector<int> busiest(const DiskReading &before, const DiskReading &now, std::int64_t ProcessFamily::*counter,
                         std::int64_t least, int part)
{
    std::map<int, std::int64_t> earlier;
    for (const ProcessFamily &family : before.families)
        earlier[family.pid] = family.*counter;
    for (const ProcessFamily &family : now.families)
        least = std::max(least, (family.*counter - earlier[family.pid]) / part);
    std::vector<int> pids;
    for (const ProcessFamily &family : now.families) {
        if (family.*counter - earlier[family.pid] >= least)
            pids.push_back(family.pid);
    }
    return pids;
}

} // namespace

DiskAccount DiskAccount::ofNewBox(std::int64_t bytes)
{
    DiskAccount account;
    account.m_bytes = bytes;
    account.m_mark = DiskReading{bytes};
    return account;
}

std::vector<int> DiskAccount::judge(DiskReading reading, const DiskRoom &room)
{
    m_bytes = reading.bytes = reading.isWhole ? reading.bytes : std::max(reading.bytes, m_bytes);
    const bool wasOver = std::exchange(m_isOver, room.limitBytes > 0 && m_bytes > room.limitBytes);
    // A box's last reading before the host ran low may be old, and says nothing of who is writing now.
    const bool hostStaysLow = std::exchange(m_hostWasLow, room.hostIsLow) && room.hostIsLow;
    const bool wasFull = std::exchange(m_wasFull, m_mark && (m_isOver || hostStaysLow));
    if (!m_wasFull) {
        m_isLocked = false;
        m_floor.reset();
        m_mark = std::move(reading);
        return {};
    }

    const std::int64_t growth = m_bytes - m_mark->bytes;
    // The last of these finds who writes to a file that a reading does not see.
    const bool grew =
        growth >= notableGrowth || (m_isOver && !wasOver) || (room.hostIsLow && room.hostHasShrunk && growth >= 0);
    std::vector<int> writers;
    if (grew)
        writers = busiest(*m_mark, reading, &ProcessFamily::writtenBytes, std::max(notableWriting, growth / 64), 16);
    // The kernel counts no writing for fallocate, nor for output that boxd logs. Since the lock, no new command can
    // have caused this, so it is one that is still at work.
    const bool blamesTheBusy = m_isLocked && growth >= notableGrowth && writers.empty();
    if (blamesTheBusy)
        writers = busiest(*m_mark, reading, &ProcessFamily::cpuTicks, 1, 4);

    // The first writers go on until they are stopped, and that is no second offence.
    if (wasFull || writers.empty())
        m_floor = std::min(m_floor.value_or(m_bytes), m_bytes);
    m_isLocked = m_floor && m_bytes > *m_floor + growthBeforeLock;
    if (!writers.empty() || growth < 0 || (growth >= notableGrowth && !blamesTheBusy) || !wasFull)
        m_mark = std::move(reading);
    return writers;
}

} // namespace vitrine::keeper
