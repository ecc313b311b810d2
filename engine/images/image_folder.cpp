#include "images/image_folder.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/text.h"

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

ImageFolder::ImageFolder(std::string store, const SubordinateIds &ids, const std::string &name)
    : m_store(std::move(store))
    , m_path(concat(m_store, '/', ids.firstUid, '-', ids.firstGid, '/', name))
{}

Result<std::optional<LeasedVersion>> ImageFolder::leaseCurrent() const
{
    // A builder may replace and remove the version between the open and the lock. The link then leads to the new one.
    for (int attempt = 0; attempt < 3; ++attempt) {
        Result<UniqueFd> record = openFile(recordFile("current"), O_RDONLY);
        if (!record && record.error().systemCode != ENOENT)
            return record.error();
        if (!record || flock(record->get(), LOCK_SH | LOCK_NB) < 0 || isUnlinked(record->get()))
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

std::vector<std::string> ImageFolder::otherVersions() const
{
    std::array<char, NAME_MAX + 1> current{};
    if (readlink(versionFolder("current").c_str(), current.data(), current.size() - 1) < 0 && errno != ENOENT)
        return {};
    std::vector<std::string> names = listFolder(m_path).valueOr({});
    std::erase_if(names,
                  [&](const std::string &name) { return !name.starts_with(versionPrefix) || name == current.data(); });
    return names;
}

bool ImageFolder::hasLeftovers() const
{
    const std::vector<std::string> ids = otherVersions();
    return std::any_of(ids.begin(), ids.end(), [this](const std::string &id) {
        const Result<UniqueFd> record = openFile(recordFile(id), O_RDONLY);
        return !record || flock(record->get(), LOCK_EX | LOCK_NB) == 0;
    });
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
        return file;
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

Result<std::string> ImageFolder::beginVersion() const
{
    std::string id = newId(versionPrefix);
    TRY(makeFolders(rootfs(id), 0755));
    TRY(checked(chown(rootfs(id).c_str(), boxRootId, boxRootId), concat("give ", rootfs(id), " to a subordinate id")));
    return id;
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
    for (const std::string &id : otherVersions()) {
        if (const Result<UniqueFd> record = openFile(recordFile(id), O_RDONLY)) {
            if (flock(record->get(), LOCK_EX | LOCK_NB) < 0 || unlink(recordFile(id).c_str()) < 0)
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
