#include "disk/disk_guard.h"

#include "core/log.h"
#include "core/text.h"
#include "core/workers.h"
#include "layers/reserve.h"
#include "layers/tree_size.h"

#include <algorithm>

namespace vitrine {
namespace {

constexpr const char *cure = "Nothing was deleted. You can still read and pull files; delete some to carry on.";

std::string problemOf(const Box &box, const keeper::BoxDisk &disk, bool hostIsLow)
{
    if (!disk.isOver && !(hostIsLow && requireRunning(box)))
        return {};
    return concat(disk.isOver ? concat("The box is over its disk limit of ", box.limits.diskMb, " MiB (diskMb)")
                              : "The host's disk is nearly full (minFreeDiskMb)",
                  disk.isLocked ? ", and has gone on growing, so new commands cannot write to files."
                                : ", so commands that write are stopped.");
}

} // namespace

Result<void> requireNoDiskProblem(const Box &box)
{
    return box.diskProblem.empty() ? Result<void>() : Error{ErrorCode::NoCapacity, box.diskProblem, cure};
}

DiskGuard::DiskGuard(const Settings &settings, Workers &workers, DataFolder folder, KeeperLink &keeper, Boxes &boxes)
    : m_settings(settings)
    , m_workers(workers)
    , m_folder(std::move(folder))
    , m_keeper(keeper)
    , m_boxes(boxes)
{
    m_connected = keeper.connected.listen([this](const keeper::KeptBoxes &) { tellKeeper(); });
    m_news = keeper.diskChanged.listen([this](const keeper::DiskNews &news) { take(news); });
}

void DiskGuard::tellKeeper()
{
    const DiskSpace space = DiskSpace::of(m_folder.path()).valueOr({});
    m_keeper.call(keeper::WatchDisk{diskReserve(m_settings, space.totalBytes)},
                  [this](const Result<keeper::DiskNews> &news) { news ? take(*news) : logFailure(news); });
}

void DiskGuard::take(const keeper::DiskNews &news)
{
    std::map<std::string, keeper::BoxDisk> troubled;
    for (const keeper::BoxDisk &disk : news.troubled)
        troubled[disk.id] = disk;
    for (const BoxPtr &box : m_boxes.notStopped()) {
        const keeper::BoxDisk &disk = troubled[box->id];
        const std::string problem = problemOf(*box, disk, news.hostIsLow);
        box->diskIsLocked = disk.isLocked && !problem.empty();
        if (std::exchange(box->diskProblem, problem) != problem)
            m_boxes.changed.notify(*box);
    }
    if (std::exchange(m_hostIsLow, news.hostIsLow) != news.hostIsLow)
        hostChanged.notify();
}

Result<void> DiskGuard::requireRoom(std::int64_t bytes) const
{
    const DiskSpace space = TRY(DiskSpace::of(m_folder.path()));
    return space.requireRoom(diskReserve(m_settings, space.totalBytes), bytes);
}

void DiskGuard::requireRoomIn(const BoxPtr &box, std::int64_t bytes, const Done<void> &done)
{
    TRY_ASYNC(done, requireRoom(bytes));
    m_keeper.call(keeper::CheckDisk{{box->id}, bytes}, [box, bytes, done](const Result<keeper::BoxDisk> &disk) {
        const std::int64_t left = (std::int64_t{box->limits.diskMb} << 20) - TRY_ASYNC(done, disk).bytes;
        TRY_ASYNC(done, requireNoDiskProblem(*box));
        if (bytes <= left)
            return done({});
        done(Error{ErrorCode::NoCapacity,
                   concat("The box has ", std::max<std::int64_t>(left, 0), " bytes left of its disk limit of ",
                          box->limits.diskMb, " MiB (diskMb), and ", bytes, " are needed."),
                   "Delete files in it, or start a box with a larger diskMb."});
    });
}

void DiskGuard::recheck(const BoxPtr &box, const std::function<void()> &next)
{
    if (box->diskProblem.empty())
        return next();
    // The keeper's news of any change comes before its answer.
    m_keeper.call(keeper::CheckDisk{{box->id}}, [next](const Result<keeper::BoxDisk> &) { next(); });
}

void DiskGuard::measure(const BoxPtr &box, const std::function<void()> &next)
{
    if (!requireRunning(*box))
        return next();
    m_keeper.call(keeper::CheckDisk{{box->id}, 0, true}, [next](const Result<keeper::BoxDisk> &) { next(); });
}

Done<ExecResult> DiskGuard::explaining(const BoxPtr &box, Done<ExecResult> done)
{
    return [this, box, done = std::move(done)](Result<ExecResult> result) {
        if (!result || box->diskProblem.empty())
            return done(std::move(result));
        recheck(box, [box, done, explained = result.take()]() mutable {
            if (!box->diskProblem.empty()) {
                const bool isTheReason = explained.endReason == EndReason::DiskFull || explained.hint.empty();
                explained.hint = concat(isTheReason ? "" : explained.hint + ' ', box->diskProblem, ' ', cure);
            }
            done(std::move(explained));
        });
    };
}

void DiskGuard::complete(Storage storage, const Done<Storage> &done)
{
    const DiskSpace space = TRY_ASYNC(done, DiskSpace::of(m_folder.path()));
    storage.freeBytes = space.freeBytes;
    storage.totalBytes = space.totalBytes;
    storage.minFreeBytes = diskReserve(m_settings, space.totalBytes);
    if (const Result<void> room = space.requireRoom(storage.minFreeBytes); !room)
        storage.problem = room.error().message;
    // A machine that cannot run a keeper has no boxes to count.
    m_keeper.call(keeper::WatchDisk{storage.minFreeBytes},
                  [this, storage, done](const Result<keeper::DiskNews> &news) mutable {
                      storage.boxBytes = news ? news->boxBytes : 0;
                      m_workers.run<Storage>(
                          [storage, outputs = m_folder.outputs()]() mutable {
                              storage.outputBytes = measureTree(outputs).bytes;
                              return storage;
                          },
                          m_guard(done));
                  });
}

} // namespace vitrine
