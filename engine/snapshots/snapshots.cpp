#include "snapshots/snapshots.h"

#include "core/ids.h"
#include "core/log.h"
#include "core/text.h"
#include "images/image_store.h"
#include "snapshots/snapshot_plan.h"

#include <algorithm>

namespace vitrine {

Snapshots::Snapshots(const Clock &clock, const Settings &settings, Database &database, ImageStore &images,
                     KeeperLink &keeper, Boxes &boxes, Timeline &timeline, Grants &grants, DiskGuard &disk)
    : m_clock(clock)
    , m_settings(settings)
    , m_database(database)
    , m_images(images)
    , m_keeper(keeper)
    , m_boxes(boxes)
    , m_timeline(timeline)
    , m_grants(grants)
    , m_disk(disk)
{
    // A pin names its snapshot by path, so it has lapsed if the data folder was moved.
    for (const SnapshotRow &row : listSnapshots(database).valueOr({}))
        (void)images.pin(row.image, row.origin.imageVersion, keeper.folder().snapshotWork(row.id));
    // This finds what an engine or a keeper left when it died.
    m_connected = keeper.connected.listen([this](const keeper::KeptBoxes &) { sweep(logFailure<void>); });
    m_boxChanged = boxes.changed.listen([this](const Box &box) {
        if (box.status != BoxState::Stopped || box.origin.layers.empty())
            return;
        if (box.origin.snapshot.empty())
            sweep(logFailure<void>);
        else
            announce();
    });
}

void Snapshots::take(const SnapshotRequest &request, Actor actor, const Done<SnapshotResult> &done)
{
    const BoxPtr box = TRY_ASYNC(done, m_boxes.findRunning(request.id));
    TRY_ASYNC(done, requireControl(*box, actor));
    TRY_ASYNC(done, checkSnapshotName(request.name));
    save(box, request.name, [this, box, actor, done, since = m_clock.steady()](const Result<Saved> &saved) {
        const std::int64_t ms = (m_clock.steady() - since) / 1ms;
        if (requireRunning(*box)) {
            logFailure(m_timeline.add(*box, {.kind = StepKind::Snapshot,
                                             .actor = actor,
                                             .note = "Saved a snapshot",
                                             .summary = saved ? saved->row.id : saved.error().message,
                                             .ms = ms,
                                             .ok = bool(saved)}));
        }
        SnapshotResult result{infoOf(TRY_ASYNC(done, saved).row), {}, ms};
        if (!saved->files.wasFrozen)
            result.warning = notFrozenWarning;
        announce();
        done(std::move(result));
    });
}

Result<void> Snapshots::checkRoomForName(const std::string &name) const
{
    std::vector<SnapshotRow> rows = TRY(listSnapshots(m_database));
    for (const auto &[id, row] : m_saving)
        rows.push_back(row);
    std::erase_if(rows, [](const SnapshotRow &row) { return row.isOfFork(); });
    if (!name.empty() && std::any_of(rows.begin(), rows.end(), [&name](const auto &row) { return row.name == name; })) {
        return Error{ErrorCode::Conflict, concat("There is already a snapshot named ", inQuotes(name), "."),
                     "Choose another name, or delete that snapshot."};
    }
    if (std::ssize(rows) >= m_settings.maxSnapshots) {
        return Error{ErrorCode::NoCapacity,
                     concat("There are already ", rows.size(), " snapshots, and the limit is ", m_settings.maxSnapshots,
                            " (maxSnapshots)."),
                     "Delete one with `vitrine snapshot rm`."};
    }
    return {};
}

void Snapshots::save(const BoxPtr &box, const std::optional<std::string> &name, const Done<Saved> &done)
{
    m_disk.requireRoomIn(box, 0, [this, box, name, done](const Result<void> &room) {
        TRY_ASYNC(done, room);
        TRY_ASYNC(done, requireRunning(*box));
        if (name)
            TRY_ASYNC(done, checkRoomForName(*name));
        // The box may stop, and its lease with it, before the snapshot has its pin.
        const auto image =
            std::make_shared<Image>(TRY_ASYNC(done, m_images.acquireVersion(box->image, box->origin.imageVersion)));
        const std::string id = newId("snap");
        const int merged = layersToMerge(box->origin.layers.size());
        BoxOrigin origin{box->origin.imageVersion, {{id}}, 0, name ? id : ""};
        origin.layers.insert(origin.layers.end(), box->origin.layers.begin() + merged, box->origin.layers.end());
        m_saving[id] = {id, name.value_or(""), box->image, box->id, m_clock.now(), std::move(origin)};

        m_keeper.call(keeper::SaveBox{{box->id}, id, merged, name.has_value()},
                      [this, id, image, done](const Result<keeper::SavedBox> &files) {
                          const Result<Saved> saved = files ? record(id, *files) : files.error();
                          m_saving.erase(id);
                          if (saved)
                              return done(saved);
                          sweep([done, saved](const Result<void> &) { done(saved); });
                      });
    });
}

// The row comes last: until it is there, the files are leftovers.
Result<Snapshots::Saved> Snapshots::record(const std::string &id, const keeper::SavedBox &files)
{
    SnapshotRow row = m_saving.at(id);
    row.origin.layers[0].bytes = files.rootBytes;
    row.origin.workBytes = files.workBytes;
    // A store that this user can only read takes no pin. Should its owner remove the version, a start says so.
    logFailure(m_images.pin(row.image, row.origin.imageVersion, m_keeper.folder().snapshotWork(id)));
    TRY(insertSnapshot(m_database, row));
    return Saved{std::move(row), files};
}

void Snapshots::start(StartRequest request, const Requester &requester, const Done<StartResult> &done)
{
    TRY_ASYNC(done, m_disk.requireRoom());
    if (request.snapshot.empty())
        return m_grants.start(request, requester, done);
    request.snapshot = TRY_ASYNC(done, findListed(request.snapshot)).id;
    const auto use = m_startingFrom.insert(request.snapshot);
    m_grants.start(request, requester, [this, use, done](Result<StartResult> started) {
        m_startingFrom.erase(use);
        announce();
        done(std::move(started));
    });
}

Result<SnapshotRow> Snapshots::findListed(const std::string &idOrName) const
{
    SnapshotRow row = TRY(findSnapshot(m_database, idOrName));
    if (row.isOfFork())
        return Error{ErrorCode::NotFound, concat(inQuotes(idOrName), " belongs to a fork."), "Make a snapshot."};
    return row;
}

SnapshotInfo Snapshots::infoOf(const SnapshotRow &row) const
{
    SnapshotInfo info{row.id, row.name, row.image, row.fromBox, row.createdAt, 0, row.origin.workBytes};
    for (const Layer &layer : row.origin.layers)
        info.rootBytes += layer.bytes;
    for (const BoxPtr &box : m_boxes.notStopped()) {
        if (box->origin.snapshot == row.id && box->status != BoxState::Stopped)
            info.usedBy.push_back(box->id);
    }
    return info;
}

Result<SnapshotList> Snapshots::list() const
{
    SnapshotList all;
    for (const SnapshotRow &row : TRY(listSnapshots(m_database))) {
        if (!row.isOfFork())
            all.snapshots.push_back(infoOf(row));
    }
    return all;
}

void Snapshots::announce() const
{
    if (const Result<SnapshotList> all = changed.hasListeners() ? list() : Error())
        changed.notify(*all);
}

void Snapshots::remove(const std::string &idOrName, const Done<void> &done)
{
    const SnapshotInfo info = infoOf(TRY_ASYNC(done, findListed(idOrName)));
    if (!info.usedBy.empty() || m_startingFrom.contains(info.snapshot)) {
        return done(
            Error{ErrorCode::Conflict,
                  concat("The snapshot ", inQuotes(idOrName), " is in use by ",
                         info.usedBy.empty() ? "a box that is starting" : oneLine(join(info.usedBy, ", "), 200), "."),
                  "Stop the boxes that started from it first."});
    }
    discard(info.snapshot, done);
    announce();
}

void Snapshots::discard(const std::string &id, const Done<void> &done)
{
    TRY_ASYNC(done, deleteSnapshot(m_database, id));
    sweep(done);
}

Result<std::map<std::string, std::int64_t>> Snapshots::layersInUse() const
{
    std::map<std::string, std::int64_t> layers;
    const auto add = [&layers](const BoxOrigin &origin) {
        for (const Layer &layer : origin.layers)
            layers[layer.id] = layer.bytes;
    };
    for (const SnapshotRow &row : TRY(listSnapshots(m_database)))
        add(row.origin);
    for (const auto &[id, row] : m_saving)
        add(row.origin);
    for (const BoxPtr &box : m_boxes.notStopped()) {
        if (box->status != BoxState::Stopped)
            add(box->origin);
    }
    return layers;
}

Result<std::int64_t> Snapshots::totalBytes() const
{
    std::int64_t bytes = 0;
    for (const auto &[id, ofLayer] : TRY(layersInUse()))
        bytes += ofLayer;
    for (const SnapshotRow &row : TRY(listSnapshots(m_database)))
        bytes += row.origin.workBytes;
    return bytes;
}

// The lists are made once the keeper is there, so that nothing can be saved between their making and their sending.
void Snapshots::sweep(const Done<void> &done)
{
    m_keeper.connect([this, done](const Result<void> &connected) {
        TRY_ASYNC(done, connected);
        keeper::SweepSnapshots request;
        for (const SnapshotRow &row : TRY_ASYNC(done, listSnapshots(m_database)))
            request.keepWhole.push_back(row.id);
        for (const auto &[id, row] : m_saving)
            request.keepWhole.push_back(id);
        for (const auto &[id, bytes] : TRY_ASYNC(done, layersInUse()))
            request.keepLayer.push_back(id);
        m_keeper.call(std::move(request),
                      [done](const Result<Empty> &swept) { done(swept ? Result<void>() : swept.error()); });
    });
}

} // namespace vitrine
