// Starts, freezes and stops boxes, and keeps the records true to what the keeper has.
#pragma once

#include "boxes/keeper_link.h"
#include "boxes/timeline.h"
#include "core/settings.h"

namespace vitrine {

class ImageStore;

class LifeCycle
{
public:
    LifeCycle(const Clock &clock, const Settings &settings, Database &database, ImageStore &images, KeeperLink &keeper,
              Boxes &boxes, Timeline &timeline);

    void start(const StartRequest &request, const Requester &requester, const Done<StartResult> &done);
    // Done when nothing of the box is left but its records. Stopping a stopped box is no error.
    void stop(const BoxPtr &box, Actor actor, const Done<void> &done, const std::string &note = "Stopped the box");
    // `jobs` are what its status lists until Boxes wakes it.
    void freeze(const BoxPtr &box, RunningJobs jobs, const Done<void> &done);
    // Makes Boxes::fileReader() work for an interrupted box. For any other there is nothing to do.
    void openRemains(const BoxPtr &box, const Done<void> &done);

    // Neither wakes the box.
    void runningJobs(const BoxPtr &box, const Done<RunningJobs> &done);
    void status(const BoxPtr &box, const Done<BoxStatus> &done);

    // The box is being stopped, or its processes were lost: whatever waits on it should end.
    Signal<const BoxPtr &> ending;

    // The part that the network has in each start: before the launch, and once the box is recorded.
    struct NetworkHooks
    {
        std::function<Result<void>(const BoxRow &, keeper::StartBox &)> prepare;
        std::function<void(const BoxPtr &, const Done<void> &)> furnish;
    } networkHooks;

private:
    // Notes in `box` which version of its image it gets.
    Result<keeper::StartBox> launchRequest(BoxRow &box);
    Result<StartResult> admit(const BoxRow &row, const Requester &requester);
    void furnish(const StartResult &started, Actor actor, const Done<StartResult> &done);
    void remove(const BoxPtr &box, const Done<void> &done);
    void reconcile(const keeper::KeptBoxes &kept);
    void update(const BoxPtr &box, const keeper::KeptBox &kept);
    void discard(const std::string &id);
    void thaw(const Box &box);

    const Clock &m_clock;
    const Settings &m_settings;
    Database &m_database;
    ImageStore &m_images;
    KeeperLink &m_keeper;
    Boxes &m_boxes;
    Timeline &m_timeline;
    Result<std::string> m_boxdProgram;
    Result<std::string> m_screendProgram;
    std::size_t m_starting = 0;
    bool m_canFreeze = false;
    Registration m_waking;
    Registration m_connected;
    Registration m_boxChanged;
};

} // namespace vitrine
