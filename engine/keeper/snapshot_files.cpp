#include "keeper/snapshot_files.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/log.h"
#include "core/text.h"
#include "layers/tree_copy.h"

#include <algorithm>
#include <set>

namespace vitrine::keeper {
namespace {

// It holds the settings of the box's environment, and job logs with secrets as they were printed.
constexpr const char *ownFolderInWork = ".sbx";

Result<Json> copyOut(const DataFolder &folder, const Box &box, const SaveBox &request, std::int64_t reserveBytes)
{
    SavedBox saved{.wasFrozen = box.sandbox()->cgroup().canFreeze()};
    if (saved.wasFrozen)
        TRY(box.sandbox()->cgroup().awaitFrozen());

    const std::vector<std::string> &layers = box.spec().layers;
    const auto firstKept = layers.begin() + std::min<std::ptrdiff_t>(request.mergedLayers, std::ssize(layers));
    std::vector<std::string> sources{folder.box(request.id) + upperFolder};
    sources.insert(sources.end(), layers.begin(), firstKept);
    CopyOptions options{
        .beneath = {firstKept, layers.end()}, .leaveOut = {displaySocketPath + 1}, .reserveBytes = reserveBytes};
    options.beneath.push_back(box.spec().rootfs);

    const CopiedTree root = TRY(copyTree(sources, folder.snapshotLayer(request.snapshot), options));
    const CopiedTree work =
        TRY(copyTree({folder.box(request.id) + workFolder}, folder.snapshotWork(request.snapshot),
                     {.areLayers = false, .leaveOut = {ownFolderInWork}, .reserveBytes = reserveBytes}));
    saved.rootBytes = root.bytes;
    saved.workBytes = work.bytes;
    saved.hasReflinks = root.hasReflinks || work.hasReflinks;
    return toJson(saved);
}

Result<Json> flush(const std::string &path)
{
    TRY(checked(syncfs(TRY(openFile(path, O_RDONLY | O_DIRECTORY)).get()), "write the snapshot to the disk"));
    return Json::object();
}

Done<Json> withoutAnswer(const Done<void> &done)
{
    return [done](const Result<Json> &outcome) { done(outcome ? Result<void>() : outcome.error()); };
}

} // namespace

SnapshotFiles::SnapshotFiles(Context &context, std::function<void()> rested)
    : m_context(context)
    , m_rested(std::move(rested))
{}

void SnapshotFiles::run(Copy copy, const std::function<Result<Json>()> &work, const Done<Json> &done)
{
    const auto entry = m_copies.insert(m_copies.end(), std::move(copy));
    const auto ended = [this, entry, done](Result<Json> outcome) {
        const Copy finished = std::move(*entry);
        m_copies.erase(entry);
        if (!outcome && !finished.afterwards.empty())
            outcome = Error{ErrorCode::BoxStopped, "The box was stopped while its files were being copied.",
                            "Start a new one."};
        done(std::move(outcome));
        for (const auto &next : finished.afterwards)
            next();
        m_rested();
    };
    entry->abort = TRY_ASYNC(ended, runChore(m_context.loop, work, ended));
}

void SnapshotFiles::save(Box &box, const SaveBox &request, std::int64_t reserveBytes, const Done<SavedBox> &done)
{
    const std::string path = m_context.folder.snapshot(request.snapshot);
    if (!isSafeId(request.snapshot) || exists(path))
        return done(invalidArgument(concat("A new snapshot cannot have the id ", inQuotes(request.snapshot), ".")));
    const auto pause = std::make_shared<Registration>(TRY_ASYNC(done, box.pause()));
    const auto fail = [this, path, done](const Error &error) {
        remove({path}, [done, error](const Result<void> &) { done(error); });
    };
    const auto copied = [this, request, path, pause, fail, done](const Result<Json> &answer) {
        pause->reset();
        const Result<SavedBox> saved = answer ? fromJson<SavedBox>(*answer) : answer.error();
        if (!saved || !request.isDurable)
            return saved ? done(saved) : fail(saved.error());
        run(
            {{}, request.snapshot}, [&path] { return flush(path); },
            [saved, fail, done](const Result<Json> &flushed) { flushed ? done(saved) : fail(flushed.error()); });
    };
    run(
        {request.id, request.snapshot}, [&] { return copyOut(m_context.folder, box, request, reserveBytes); }, copied);
}

void SnapshotFiles::fill(const Box &box, std::int64_t reserveBytes, const Done<void> &done)
{
    const BoxSpec &spec = box.spec();
    if (spec.workFrom.empty())
        return done({});
    if (!box.sandbox() || box.isBeingRemoved())
        return done(Error{ErrorCode::BoxStopped, "The box was stopped while it was starting.", "Start a new one."});
    const auto copy = [&]() -> Result<Json> {
        TRY(copyTree({spec.workFrom}, m_context.folder.box(spec.id) + workFolder,
                     {.areLayers = false, .reserveBytes = reserveBytes}));
        return Json::object();
    };
    // Starting a process for an empty folder would be a good part of the time of the start.
    if (spec.workBytes == 0)
        return withoutAnswer(done)(copy());
    run({spec.id}, copy, withoutAnswer(done));
}

// The folders are chosen here and now, so a snapshot that is begun later is not among them.
void SnapshotFiles::sweep(const SweepSnapshots &request, const Done<void> &done)
{
    const DataFolder &folder = m_context.folder;
    std::set<std::string> whole(request.keepWhole.begin(), request.keepWhole.end());
    const std::set<std::string> layers(request.keepLayer.begin(), request.keepLayer.end());
    for (const Copy &copy : m_copies)
        whole.insert(copy.snapshot);
    std::vector<std::string> paths;
    for (const std::string &id : listFolder(folder.snapshots()).valueOr({})) {
        const std::string path = layers.contains(id) ? folder.snapshotWork(id) : folder.snapshot(id);
        if (!whole.contains(id) && exists(path))
            paths.push_back(path);
    }
    if (paths.empty())
        return done({});
    remove(std::move(paths), done);
}

void SnapshotFiles::remove(std::vector<std::string> paths, Done<void> done)
{
    m_deletions.push_back({std::move(paths), std::move(done)});
    if (m_deletions.size() == 1)
        deleteNext();
}

void SnapshotFiles::deleteNext()
{
    const auto work = [this] {
        Result<Json> outcome = Json::object();
        for (const std::string &path : m_deletions.front().paths) {
            if (const Result<void> removed = removeTree(path); !removed)
                outcome = removed.error();
        }
        return outcome;
    };
    const auto ended = [this](const Result<Json> &outcome) {
        logFailure(outcome);
        const Done<void> done = std::move(m_deletions.front().done);
        m_deletions.pop_front();
        if (!m_deletions.empty())
            deleteNext();
        withoutAnswer(done)(outcome);
        m_rested();
    };
    TRY_ASYNC(ended, runChore(m_context.loop, work, ended));
}

void SnapshotFiles::release(const std::string &boxId, const std::function<void()> &next)
{
    const auto copy =
        std::find_if(m_copies.begin(), m_copies.end(), [&boxId](const Copy &each) { return each.boxId == boxId; });
    if (copy == m_copies.end() || boxId.empty())
        return next();
    copy->afterwards.emplace_back([this, boxId, next] { release(boxId, next); });
    copy->abort();
}

void SnapshotFiles::abandonSaves()
{
    for (const Copy &copy : m_copies) {
        if (!copy.snapshot.empty())
            copy.abort();
    }
}

} // namespace vitrine::keeper
