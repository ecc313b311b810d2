// The box's two halves of a pull: sending a tree, and noting which of its files have arrived.
#include "boxd/files/ledger.h"
#include "boxd/files/place.h"
#include "boxd/files/tasks.h"

namespace vitrine::boxd {
namespace {

Result<void> sendOne(RecordWriter &out, const Found &found, const Synced *synced, bool isSaved)
{
    Entry entry = found.entry();
    entry.stamp = contentStampOf(found.status);
    if (entry.kind == EntryKind::Other)
        return out.skipped(entry.path, "It is a socket, a pipe or a device");
    entry.isAsSynced = synced && entry.kind != EntryKind::Folder && synced->describes(found);
    entry.isSaved = isSaved;
    if (entry.kind != EntryKind::File)
        return out.add(RecordType::Entry, entry);
    const Result<UniqueFd> file = found.open();
    return file ? sendFile(out, entry, file->get()) : out.skipped(entry.path, file.error().message);
}

} // namespace

Result<void> sendTree(Work &work)
{
    const Place place = TRY(Place::ofExisting(work.task.paths[0]));
    if (!place.isFolder()) {
        TRY(work.task.limits.check(place.status.st_size, 1));
        TRY(work.begin(false, place.status.st_size));
        TRY(sendOne(work.out, place.found(), nullptr, false));
        return work.out.end();
    }

    // Measured first, so that a refusal comes before anything is written.
    Walk walk = place.walk(work.task.exclude);
    std::int64_t bytes = 0;
    std::int64_t files = 0;
    walk.visit = [&](const Found &found) -> Result<bool> {
        TRY(work.task.limits.check(bytes += found.entry().size, ++files));
        return true;
    };
    walk.skip = [](std::string_view, std::string_view) { return Result<void>(); };
    TRY(walk.run(place.fd.get()));
    TRY(work.begin(true, bytes));

    Ledger ledger;
    walk.seesGitFolders = true;
    walk.skip = [&work](std::string_view path, std::string_view reason) { return work.out.skipped(path, reason); };
    walk.visit = [&](const Found &found) -> Result<bool> {
        const bool isGit = lastNameOf(found.path) == ".git";
        const std::string path = pathIn(place.path, found.path);
        TRY(isGit ? walk.skip(found.path, "A box's .git is never pulled; bring commits home with git bundle")
                  : sendOne(work.out, found, ledger.synced(path), ledger.isSaved(path, found.status)));
        return !isGit;
    };
    TRY(walk.run(place.fd.get()));
    return work.out.end();
}

Result<void> markSaved(Work &work)
{
    const Place place = TRY(Place::ofAny(work.task.paths[0]));
    TRY(work.begin());
    Ledger ledger;
    std::int64_t files = 0;
    TRY(work.receive([&](const Record &record) -> Result<void> {
        if (record.type == RecordType::End)
            return {};
        TRY(work.task.limits.check(0, ++files));
        const Entry entry = TRY(record.entry());
        return ledger.noteSaved(place.isFolder() ? pathIn(place.path, entry.path) : place.path, entry.stamp);
    }));
    TRY(ledger.flush());
    return work.out.end();
}

} // namespace vitrine::boxd
