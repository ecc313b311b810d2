// Plain bytes out of the box and into it: one file, or an archive of several.
#include "boxd/files/ledger.h"
#include "boxd/files/place.h"
#include "boxd/files/tar_gz.h"
#include "boxd/files/tasks.h"
#include "core/files.h"
#include "core/text.h"
#include "protocol/boxd_messages.h"
#include "tree/draft.h"

#include <algorithm>

namespace vitrine::boxd {
namespace {

// Nothing counts as saved before all of it has been read.
class SavedFiles
{
public:
    explicit SavedFiles(const FileTask &task)
        : m_isWanted(task.marksSaved)
    {}

    void add(std::string path, const FileStatus &status)
    {
        if (m_isWanted && !S_ISDIR(status.st_mode) && isWithin(path, workFolder))
            m_files.emplace_back(std::move(path), contentStampOf(status));
    }

    // A full disk must not keep files from being rescued.
    void note() const
    {
        Ledger ledger;
        for (const auto &[path, stamp] : m_files)
            std::ignore = ledger.noteSaved(path, stamp);
    }

private:
    bool m_isWanted;
    std::vector<std::pair<std::string, std::uint64_t>> m_files;
};

RecordWriter::Sink dataOf(Work &work)
{
    return [&work](std::string_view piece) { return work.out.add(RecordType::Data, piece); };
}

Result<void> sendBytes(Work &work, const Place &place)
{
    const auto failure = [&place](std::string_view reason) {
        return Error{ErrorCode::Conflict, concat("Cannot read ", inQuotes(place.path), ": ", reason, "."),
                     "Try again."};
    };
    const Result<UniqueFd> file = place.found().open();
    if (!file)
        return failure(file.error().message);
    TRY(work.task.limits.check(place.status.st_size, 1));
    TRY(work.begin(false, place.status.st_size));
    if (const auto problem = TRY(readPieces(file->get(), place.status.st_size, dataOf(work))))
        return failure(*problem);
    SavedFiles saved(work.task);
    saved.add(place.path, place.status);
    saved.note();
    return work.out.end();
}

// One folder is at the top of its archive. Several paths keep their way from /work, or else from the root.
std::string nameInArchive(const Place &place, bool isAlone)
{
    if (isAlone || place.path == workFolder)
        return std::string(lastNameOf(place.path));
    return place.path.substr(isWithin(place.path, workFolder) ? workFolder.size() + 1 : 1);
}

using Member = std::function<Result<void>(const Found &, const std::string &name, const std::string &path)>;

Result<void> forEachMember(const std::vector<Place> &places, SkipList &skipped, const Member &take)
{
    for (const Place &place : places) {
        const std::string top = nameInArchive(place, places.size() == 1);
        TRY(take(place.found(), top, place.path));
        Walk walk = place.walk();
        walk.seesGitFolders = true;
        walk.skip = [&](std::string_view path, std::string_view reason) {
            return skipped.add(pathIn(top, path), reason), Result<void>();
        };
        walk.visit = [&](const Found &found) -> Result<bool> {
            TRY(found.kind() == EntryKind::Other
                    ? walk.skip(found.path, "It is a socket, a pipe or a device")
                    : take(found, pathIn(top, found.path), pathIn(place.path, found.path)));
            return true;
        };
        if (place.isFolder())
            TRY(walk.run(place.fd.get()));
    }
    return {};
}

Result<void> sendArchive(Work &work, const std::vector<Place> &places)
{
    std::int64_t bytes = 0;
    std::int64_t files = 0;
    SkipList skipped;
    TRY(forEachMember(places, skipped, [&](const Found &found, const std::string &, const std::string &) {
        return work.task.limits.check(bytes += found.entry().size, ++files);
    }));
    TRY(work.begin(true));

    skipped = {};
    SavedFiles saved(work.task);
    TarGz archive(dataOf(work));
    const auto add = [&](const Found &found, const std::string &name, const std::string &path) -> Result<void> {
        Entry entry = found.entry();
        entry.path = name;
        const Result<UniqueFd> file = entry.kind == EntryKind::File ? found.open() : UniqueFd();
        if (const auto problem = file ? TRY(archive.add(entry, file->get())) : file.error().message)
            skipped.add(name, *problem);
        else
            saved.add(path, found.status);
        return {};
    };
    TRY(forEachMember(places, skipped, add));
    TRY(archive.finish());
    saved.note();
    return work.out.end(toJson(skipped));
}

Error notAFile(const std::string &path)
{
    return invalidArgument(concat(inQuotes(path), " is not a plain file."),
                           "This route moves one file. Sync, pull or get a folder.");
}

} // namespace

Result<void> sendContent(Work &work)
{
    std::vector<Place> places;
    for (const std::string &path : work.task.paths) {
        Place place = TRY(Place::ofExisting(path));
        std::erase_if(places, [&place](const Place &other) { return isWithin(other.path, place.path); });
        if (std::none_of(places.begin(), places.end(),
                         [&](const Place &other) { return isWithin(place.path, other.path); }))
            places.push_back(std::move(place));
    }
    if (work.task.paths.size() == 1 && !places[0].isFolder())
        return sendBytes(work, places[0]);
    return work.task.action == FileAction::Get ? sendArchive(work, places) : notAFile(work.task.paths[0]);
}

Result<void> writeFile(Work &work)
{
    const Place place = TRY(Place::ofAny(work.task.paths[0]));
    if (place.fd && !S_ISREG(place.status.st_mode))
        return notAFile(work.task.paths[0]);
    const auto explained = [&place](const Error &reason) {
        return systemError("write " + inQuotes(place.path), reason.systemCode);
    };
    TRY(makeFolders(parentOf(place.path), 0755));
    const UniqueFd folder = TRY(openFile(parentOf(place.path), O_PATH | O_DIRECTORY));
    Result<Draft> draft =
        Draft::create(folder.get(), work.task.mode.value_or(place.fd ? int(place.status.st_mode & 0777U) : 0644));
    if (!draft)
        return explained(draft.error());
    TRY(work.begin());

    PutResult result{{}, shownPath(place.path)};
    TRY(work.receive([&](const Record &record) -> Result<void> {
        if (record.type == RecordType::End && place.fd)
            std::ignore = fchown(draft->fd(), place.status.st_uid, place.status.st_gid);
        if (record.type == RecordType::Data)
            TRY(work.task.limits.check(result.bytes += std::int64_t(record.payload.size()), 1));
        const Result<void> written = record.type == RecordType::End ? draft->commit(lastNameOf(place.path).data())
                                                                    : draft->append(record.payload);
        return written ? written : explained(written.error());
    }));
    return work.out.end(toJson(result));
}

} // namespace vitrine::boxd
