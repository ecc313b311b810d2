// Saves boxes' files as snapshots, starts boxes from them, and has their files deleted once nothing lies on them.
#pragma once

#include "disk/disk_guard.h"
#include "protocol/snapshot_types.h"
#include "secrets/grants.h"
#include "store/snapshot_table.h"

#include <set>

namespace vitrine {

class Snapshots
{
public:
    Snapshots(const Clock &clock, const Settings &settings, Database &database, ImageStore &images, KeeperLink &keeper,
              Boxes &boxes, Timeline &timeline, Grants &grants, DiskGuard &disk);

    void take(const SnapshotRequest &request, Actor actor, const Done<SnapshotResult> &done);
    // Any box, with or without a snapshot.
    void start(StartRequest request, const Requester &requester, const Done<StartResult> &done);
    Result<SnapshotList> list() const;
    // Done once its files are gone.
    void remove(const std::string &idOrName, const Done<void> &done);
    // Has the files deleted that no snapshot and no box needs.
    void sweep(const Done<void> &done);
    // With the layers that only forks and later snapshots still need.
    Result<std::int64_t> totalBytes() const;

    struct Saved
    {
        SnapshotRow row;
        keeper::SavedBox files;
    };
    // Without a name, it is a fork's: not listed, and to be discarded when the copies have started.
    void save(const BoxPtr &box, const std::optional<std::string> &name, const Done<Saved> &done);
    void discard(const std::string &id, const Done<void> &done);

    Signal<const SnapshotList &> changed;

private:
    Result<void> checkRoomForName(const std::string &name) const;
    Result<Saved> record(const std::string &id, const keeper::SavedBox &files);
    Result<SnapshotRow> findListed(const std::string &idOrName) const;
    SnapshotInfo infoOf(const SnapshotRow &row) const;
    Result<std::map<std::string, std::int64_t>> layersInUse() const;
    void announce() const;

    const Clock &m_clock;
    const Settings &m_settings;
    Database &m_database;
    ImageStore &m_images;
    KeeperLink &m_keeper;
    Boxes &m_boxes;
    Timeline &m_timeline;
    Grants &m_grants;
    DiskGuard &m_disk;
    std::map<std::string, SnapshotRow> m_saving;
    std::multiset<std::string> m_startingFrom;
    Registration m_connected;
    Registration m_boxChanged;
};

} // namespace vitrine
