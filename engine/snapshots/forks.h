// Makes copies of a running box, all of them or none, by way of a snapshot that lasts only that long.
#pragma once

#include "snapshots/snapshots.h"

namespace vitrine {

class Forks
{
public:
    Forks(const Clock &clock, const Settings &settings, Database &database, Boxes &boxes, Timeline &timeline,
          LifeCycle &lifeCycle, Snapshots &snapshots, DiskGuard &disk);

    void fork(const ForkRequest &request, const Requester &requester, const Done<ForkResult> &done);
    // Stops the copies of the forks that the last engine did not finish.
    void undoUnfinished();

private:
    struct Fork;
    using ForkPtr = std::shared_ptr<Fork>;

    void startMore(const ForkPtr &fork);
    void conclude(const ForkPtr &fork);
    void undo(const std::string &snapshot, const std::function<void()> &next);
    void answer(const Fork &fork);

    const Clock &m_clock;
    const Settings &m_settings;
    Database &m_database;
    Boxes &m_boxes;
    Timeline &m_timeline;
    LifeCycle &m_lifeCycle;
    Snapshots &m_snapshots;
    DiskGuard &m_disk;
};

} // namespace vitrine
