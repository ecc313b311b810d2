// The engine's part in the disk's limits: it says why a box has no room, and refuses what Vitrine itself would write.
// The keeper measures the boxes and stops their commands.
#pragma once

#include "boxes/boxes.h"
#include "boxes/keeper_link.h"
#include "core/settings.h"
#include "protocol/disk_messages.h"
#include "protocol/exec_types.h"
#include "protocol/storage_types.h"

namespace vitrine {

class Workers;

class DiskGuard
{
public:
    DiskGuard(const Settings &settings, Workers &workers, DataFolder folder, KeeperLink &keeper, Boxes &boxes);

    // Also for when the settings have changed.
    void tellKeeper();

    // NoCapacity unless the host's disk keeps its reserve with `bytes` more on it.
    Result<void> requireRoom(std::int64_t bytes = 0) const;
    // The same, and they have to fit within the box's limit.
    void requireRoomIn(const BoxPtr &box, std::int64_t bytes, const Done<void> &done);
    // Brings the box's `diskProblem` up to date, if it has one.
    void recheck(const BoxPtr &box, const std::function<void()> &next);
    // Measures the box, unless that would take long.
    void measure(const BoxPtr &box, const std::function<void()> &next);
    // Adds the box's problem to the hint of a command's result.
    Done<ExecResult> explaining(const BoxPtr &box, Done<ExecResult> done);
    // Adds all but the figures of media and snapshots.
    void complete(Storage storage, const Done<Storage> &done);

    Signal<> hostChanged; // it has run low, or recovered

private:
    void take(const keeper::DiskNews &news);

    const Settings &m_settings;
    Workers &m_workers;
    DataFolder m_folder;
    KeeperLink &m_keeper;
    Boxes &m_boxes;
    bool m_hostIsLow = false;
    Registration m_connected;
    Registration m_news;
    Guard m_guard;
};

// NoCapacity if the box has a `diskProblem`.
Result<void> requireNoDiskProblem(const Box &box);

} // namespace vitrine
