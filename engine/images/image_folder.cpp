#include "images/image_folder.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/text.h"
#include "images/digest.h"
#include "protocol/image_names.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <sys/file.h>
#include <sys/stat.h>

namespace vitrine {
namespace {

constexpr std::string_view versionPrefix = "version";
constexpr int leaseAttempts = 100;

// The builder's lock is of the kind that can be asked about without taking it.
struct flock wholeFile()
{
    return {.l_type = F_WRLCK, .l_whence = SEEK_SET};
}

bool isUnlinked(int fd)
{
    struct stat status = {};
    return fstat(fd, &status) == 0 && status.st_nlink == 0;
}

} // namespace

void ImageVersion::describe(Fields &f)
{
    f.add("id", id).required();
    f.add("recipeKey", recipeKey);
    f.add("builtAt", builtAt);
    f.add("bytes", bytes);
    f.add("environment", environment);
    f.add("kind", kind);
    f.add("description", description).omitEmpty();
    f.add("source", source).omitEmpty();
    f.add("digest", digest).omitEmpty();
    f.add("byAgent", byAgent).omitEmpty();
    f.add("baseVersion", baseVersion).omitEmpty();
    f.add("sharesWith", sharesWith).omitEmpty();
    f.add("sharedBytes", sharedBytes).omitEmpty();
}

void BuildFailure::describe(Fields &f)
{
    f.add("message", message);
    f.add("hint", hint);
    f.add("at", at);
}

void BuildStatus::describe(Fields &f)
{
    f.add("percent", percent);
    f.add("phase", phase);
    f.add("failure", failure);
}

std::string rangeFolder(const std::string &store, const SubordinateIds &ids)
{
    return concat(store, '/', ids.firstUid, '-', ids.firstGid);
}

std::string trashFolder(const std::string &range)
{
    return range + "/.trash";
}

std::string newVersionId()
{
    return newId(versionPrefix);
}

ImageFolder::ImageFolder(std::string store, const SubordinateIds &ids, const std::string &name)
    : m_store(std::move(store))
    , m_name(name)
    , m_path(concat(rangeFolder(m_store, ids), '/', folderNameOf(name)))
{}

Result<std::optional<LeasedVersion>> ImageFolder::lease(const std::string &id) const
{
    // A builder may replace and remove the version between the open and the lock. The link then leads to the new one.
    // An engine that asks whether the version is in use also holds the lock, for a few system calls.
    for (int attempt = 0; attempt < leaseAttempts; ++attempt) {
        Result<UniqueFd> record = openFile(recordFile(id), O_RDONLY);
        if (!record && record.error().systemCode != ENOENT)
            return record.error();
        if (!record && attempt > 1)
            break;
        if (record && flock(record->get(), LOCK_SH | LOCK_NB) < 0) {
            usleep(500);
            continue;
        }
        if (!record || isUnlinked(record->get()))
            continue;
        Result<ImageVersion> version = fromJsonText<ImageVersion>(TRY(readAll(record->get())));
        if (!version || !isSafeId(version->id))
            break; // a damaged record: building the image again repairs it
        return std::optional(LeasedVersion{version.take(), record.take()});
    }
    return std::optional<LeasedVersion>();
}

std::optional<ImageVersion> ImageFolder::current() const
{
    Result<ImageVersion> version = fromJsonText<ImageVersion>(readFile(recordFile("current")).valueOr(""));
    return version && isSafeId(version->id) ? std::optional(version.take()) : std::nullopt;
}

bool ImageFolder::isBeingBuilt() const
{
    const Result<UniqueFd> file = openFile(lockFile(), O_RDONLY);
    struct flock lock = wholeFile();
    return file && fcntl(file->get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

BuildStatus ImageFolder::status() const
{
    return fromJsonText<BuildStatus>(readFile(statusFile()).valueOr("")).valueOr({});
}

std::string ImageFolder::currentId() const
{
    std::array<char, NAME_MAX + 1> id{};
    return readlink(versionFolder("current").c_str(), id.data(), id.size() - 1) < 0 ? "" : id.data();
}

// A holder that this user cannot see may still be there.
int ImageFolder::countPins(const std::string &id) const
{
    const std::vector<std::string> pins = listFolder(pinsFolder(id)).valueOr({});
    return int(std::count_if(pins.begin(), pins.end(), [&](const std::string &name) {
        return access(concat(pinsFolder(id), '/', name).c_str(), F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR);
    }));
}

Result<void> ImageFolder::pin(const std::string &id, const std::string &holder) const
{
    TRY(makeFolders(pinsFolder(id), 0755));
    const std::string link = concat(pinsFolder(id), '/', hexOf(digestOf(holder)));
    if (symlink(holder.c_str(), link.c_str()) < 0 && errno != EEXIST)
        return systemError(concat("create ", link));
    return {};
}

std::vector<VersionUse> ImageFolder::versions() const
{
    std::vector<VersionUse> uses;
    const std::string current = currentId();
    for (const std::string &id : listFolder(m_path).valueOr({})) {
        if (!id.starts_with(versionPrefix))
            continue;
        VersionUse &use = uses.emplace_back(VersionUse{.id = id, .isCurrent = id == current});
        const Result<UniqueFd> record = openFile(recordFile(id), O_RDONLY);
        if (!record) {
            use.isLeased = record.error().systemCode != ENOENT;
            continue;
        }
        use.isLeased = flock(record->get(), LOCK_EX | LOCK_NB) < 0;
        flock(record->get(), LOCK_UN);
        use.pins = countPins(id);
        if (Result<ImageVersion> version = fromJsonText<ImageVersion>(readAll(record->get()).valueOr("")))
            use.record = version.take();
    }
    return uses;
}

bool ImageFolder::hasLeftovers() const
{
    const std::vector<VersionUse> uses = versions();
    return std::any_of(uses.begin(), uses.end(), [](const VersionUse &use) { return !use.isCurrent && use.isFree(); });
}

Result<void> ImageFolder::create() const
{
    TRY(makeFolders(m_store, 0700));
    TRY(makeFolders(m_path, 0755));
    return checked(access(m_path.c_str(), W_OK), concat("write to ", m_path));
}

Result<UniqueFd> ImageFolder::lockForBuilding(bool wait) const
{
    UniqueFd file = TRY(openFile(lockFile(), O_RDWR | O_CREAT, 0644));
    struct flock lock = wholeFile();
    if (TEMP_FAILURE_RETRY(fcntl(file.get(), wait ? F_OFD_SETLKW : F_OFD_SETLK, &lock)) == 0)
        return isUnlinked(file.get()) ? UniqueFd() : std::move(file);
    if (errno == EAGAIN)
        return UniqueFd();
    return systemError(concat("lock ", lockFile()));
}

Result<void> ImageFolder::writeStatus(const BuildStatus &status) const
{
    // Not writeAtomically(): waiting for the disk at each step would slow the build, and a status is worth no such
    // care.
    const std::string draft = statusFile() + ".new";
    TRY(writeAll(TRY(openFile(draft, O_WRONLY | O_CREAT | O_TRUNC, 0644)).get(), toJson(status).dump()));
    return checked(rename(draft.c_str(), statusFile().c_str()), concat("write ", statusFile()));
}

Result<void> ImageFolder::discard(const std::vector<std::string> &ids) const
{
    // With these locks no box can lease a version, and so no snapshot can pin it.
    std::vector<UniqueFd> locks;
    for (const std::string &id : ids) {
        Result<UniqueFd> record = openFile(recordFile(id), O_RDONLY);
        if (!record && record.error().systemCode == ENOENT)
            continue;
        locks.push_back(TRY(std::move(record)));
        if (flock(locks.back().get(), LOCK_EX | LOCK_NB) < 0 || countPins(id) > 0)
            return Error{ErrorCode::Conflict, concat("The image ", inQuotes(m_name), " is in use.")};
    }
    const std::string trash = trashFolder(parentOf(m_path));
    for (const std::string &id : ids) {
        if (id == currentId())
            TRY(removeTree(versionFolder("current")));
        TRY(removeTree(recordFile(id)));
        TRY(makeFolders(trash, 0755));
        TRY(checked(rename(versionFolder(id).c_str(), concat(trash, '/', newId("gone")).c_str()),
                    concat("remove ", versionFolder(id))));
    }
    return {};
}

void ImageFolder::removeIfEmpty() const
{
    if (!versions().empty())
        return;
    for (const std::string &file : {versionFolder("current"), statusFile(), statusFile() + ".new", lockFile()})
        unlink(file.c_str());
    rmdir(m_path.c_str());
}

Result<void> ImageFolder::beginVersion(const std::string &id) const
{
    TRY(makeFolders(rootfs(id), 0755));
    return checked(chown(rootfs(id).c_str(), boxRootId, boxRootId),
                   concat("give ", rootfs(id), " to a subordinate id"));
}

Result<void> ImageFolder::publish(const ImageVersion &version) const
{
    // The build wrote without waiting for the disk. A power cut must not leave a record for files that never got there.
    const UniqueFd folder = TRY(openFile(m_path, O_RDONLY | O_DIRECTORY));
    TRY(checked(syncfs(folder.get()), concat("write the image to ", m_path)));
    TRY(writeAtomically(recordFile(version.id), toJson(version).dump(2) + '\n', 0644));

    const std::string link = versionFolder(version.id) + "/current";
    TRY(checked(symlink(version.id.c_str(), link.c_str()), concat("create ", link)));
    return checked(rename(link.c_str(), versionFolder("current").c_str()), concat("publish the image in ", m_path));
}

Result<void> ImageFolder::sweep() const
{
    Result<void> outcome;
    for (const VersionUse &use : versions()) {
        const std::string &id = use.id;
        if (use.isCurrent)
            continue;
        if (const Result<UniqueFd> record = openFile(recordFile(id), O_RDONLY)) {
            if (flock(record->get(), LOCK_EX | LOCK_NB) < 0 || countPins(id) > 0 || unlink(recordFile(id).c_str()) < 0)
                continue;
        } else if (record.error().systemCode != ENOENT) {
            continue;
        }
        if (Result<void> removed = removeTree(versionFolder(id)); !removed)
            outcome = std::move(removed);
    }
    return outcome;
}

} // namespace vitrine
