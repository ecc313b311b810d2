// The box's two halves of a sync: saying what is in a folder, and taking what the client then sends.
#include "boxd/files/ledger.h"
#include "boxd/files/place.h"
#include "boxd/files/tasks.h"
#include "core/text.h"
#include "tree/tree_receiver.h"

#include <cerrno>
#include <fcntl.h>

namespace vitrine::boxd {
namespace {

Result<Place> destOf(const FileTask &task)
{
    Place dest = TRY(Place::ofAny(task.paths[0]));
    if (dest.fd && !dest.isFolder()) {
        return Error{ErrorCode::Conflict, concat(inQuotes(task.paths[0]), " is a file in the box, not a folder."),
                     "dest names the folder to sync into. Choose another, or remove the file."};
    }
    return dest;
}

class SyncReceiver : public TreeReceiver
{
public:
    SyncReceiver(const FileTask &task, Place dest, Ledger &ledger)
        : TreeReceiver(std::move(dest.fd), task.limits)
        , m_task(task)
        , m_dest(dest.path)
        , m_ledger(ledger)
    {}

    Result<void> remove(const Entry &entry)
    {
        TRY(count(0));
        const Result<Found> found = find(entry.path);
        if (!found)
            return skip(entry.path, found.error().message), Result<void>();
        // A folder goes only once it is empty: what is still in it is not the sync's to judge.
        const bool isFolder = found->kind() == EntryKind::Folder;
        const bool isThere = entry.kind != EntryKind::Gone && found->status.st_mode != 0;
        if (isThere && !m_task.dryRun && unlinkat(found->folder, found->name, isFolder ? AT_REMOVEDIR : 0) < 0
            && !isFolder)
            return skip(entry.path, reasonOf(errno).message), Result<void>();
        if (isThere && !isFolder)
            m_applied.pruned.add(entry.path);
        return m_task.dryRun ? Result<void>() : m_ledger.forget(pathIn(m_dest, entry.path));
    }

    AppliedSync applied()
    {
        m_applied.remotePath = shownPath(m_dest);
        m_applied.skipped = skipped();
        return m_applied;
    }

private:
    Result<Placement::Manner> mannerFor(Entry &entry, const Found &place) override
    {
        m_path = pathIn(m_dest, entry.path);
        m_content.clear();
        m_content.append(entry.target);
        const bool holdsContent = place.kind() == EntryKind::File || place.kind() == EntryKind::Link;
        m_earlier = holdsContent ? m_ledger.synced(m_path) : nullptr;
        m_isUnsaved =
            holdsContent && !(m_earlier && m_earlier->describes(place)) && !m_ledger.isSaved(m_path, place.status);
        return Placement::Manner{m_task.dryRun, true, true};
    }

    void sawData(std::string_view bytes) override { m_content.append(bytes); }

    Result<void> placed(const Entry &entry, Outcome outcome, const FileStatus &status) override
    {
        const bool isFolder = entry.kind == EntryKind::Folder;
        if (outcome != Outcome::Same && !isFolder) {
            m_applied.sent.add(entry.path);
            m_applied.sentBytes += entry.size;
        }
        if (outcome == Outcome::Replaced && m_isUnsaved)
            m_applied.overwrote.add(entry.path);
        if (m_task.dryRun)
            return {};
        Synced synced{.sourceStamp = entry.stamp,
                      .stamp = stampOf(status),
                      .hash = m_content.hash(),
                      .size = status.st_size,
                      .mode = status.st_mode & 0777U,
                      .kind = entry.kind,
                      .isBinary = m_content.isBinary(),
                      .isBaseline = m_task.isBaseline};
        if (m_earlier && m_earlier->hash == synced.hash)
            synced.textAt = m_earlier->textAt;
        const bool needsText = !isFolder && !m_task.isBaseline && synced.textAt < 0;
        return m_ledger.noteSynced(m_path, synced, needsText ? m_content.text() : std::nullopt);
    }

    const FileTask &m_task;
    std::string m_dest;
    Ledger &m_ledger;
    AppliedSync m_applied;

    // Of the entry that is arriving.
    std::string m_path;
    Content m_content;
    const Synced *m_earlier = nullptr;
    bool m_isUnsaved = false;
};

} // namespace

Result<void> listDest(Work &work)
{
    const Place dest = TRY(destOf(work.task));
    TRY(work.begin(true));
    Ledger ledger;
    Walk walk = dest.walkOfSources(ledger, work.task.exclude);
    std::int64_t listed = 0;
    walk.visit = [&](const Found &found) -> Result<bool> {
        if (const Result<void> fits = work.task.limits.check(0, ++listed / 2); !fits) {
            return Error{fits.error().code,
                         concat(inQuotes(dest.path), " holds too many files to compare (maxSyncFiles)."),
                         "Exclude the folders that commands have filled, or sync to another dest."};
        }
        Entry entry = found.entry();
        if (Synced *synced = ledger.synced(pathIn(dest.path, found.path))) {
            synced->wasSeen = true;
            entry.isAsSynced =
                entry.kind == EntryKind::Folder ? synced->kind == entry.kind : synced->stamp == stampOf(found.status);
            entry.stamp = entry.isAsSynced ? synced->sourceStamp : 0;
        }
        TRY(work.out.add(RecordType::Entry, entry));
        return true;
    };
    walk.skip = [](std::string_view, std::string_view) { return Result<void>(); };
    if (dest.fd)
        TRY(walk.run(dest.fd.get()));
    for (const std::string_view path : ledger.unseenIn(dest.path)) {
        const Entry gone{.kind = EntryKind::Gone, .path = std::string(path.substr(dest.path.size() + 1))};
        if (!walk.exclude.ignoresAnyOf(gone.path, ledger.synced(path)->kind == EntryKind::Folder))
            TRY(work.out.add(RecordType::Entry, gone));
    }
    TRY(work.out.end());
    std::ignore = ledger.compact();
    return {};
}

Result<void> applySync(Work &work)
{
    Place dest = TRY(destOf(work.task));
    Ledger ledger;
    if (!work.task.dryRun) {
        TRY(dest.makeFolder());
        TRY(ledger.noteSynced(dest.path, {.kind = EntryKind::Folder, .isBaseline = work.task.isBaseline}, {}));
    }
    TRY(work.begin(true));
    SyncReceiver receiver(work.task, std::move(dest), ledger);
    TRY(work.receive([&receiver](const Record &record) -> Result<void> {
        return record.type == RecordType::Remove ? receiver.remove(TRY(record.entry())) : receiver.take(record);
    }));
    TRY(ledger.flush());
    return work.out.end(toJson(receiver.applied()));
}

} // namespace vitrine::boxd
