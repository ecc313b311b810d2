// The files of one image in a store, and the locks by which engines and builders share them.
//
//     STORE/UID-GID/NAME/         for the range of subordinate ids that starts at UID and GID
//         current                 a link to the version that new boxes get; replacing it is what publishes a build
//         version-*/rootfs/
//         version-*/image.json    boxes hold a shared lock on it; a version without it is a leftover
//         version-*/pins/         a link to the folder of each snapshot that stands on this version
//         version-*/incoming/     what an unfinished version is being made from
//         build.lock              held by the builder, the only process that changes anything here
//         status.json, build.log  of the running or the last build
//     STORE/UID-GID/.trash/       versions that only a process in the id space can delete
#pragma once

#include "core/fields.h"
#include "core/unique_fd.h"
#include "isolation/id_space.h"
#include "protocol/image_types.h"

namespace vitrine {

// image.json
struct ImageVersion
{
    std::string id; // the name of its folder
    std::string recipeKey;
    Timestamp builtAt;
    std::int64_t bytes = 0;
    StringMap environment;
    ImageKind kind = ImageKind::BuiltIn;
    std::string description;
    std::string source;
    std::string digest;
    bool byAgent = false;
    std::string baseVersion;      // of a recipe's source
    std::string sharesWith;       // the version, as "NAME/ID", with which it has files in common
    std::int64_t sharedBytes = 0; // those files' part of `bytes`
    void describe(Fields &f);
};

struct BuildFailure
{
    std::string message;
    std::string hint;
    Timestamp at;
    void describe(Fields &f);
};

// status.json
struct BuildStatus
{
    int percent = 0;
    std::string phase = "Preparing";
    std::optional<BuildFailure> failure;
    void describe(Fields &f);
};

struct LeasedVersion
{
    ImageVersion version;
    UniqueFd lease;
};

struct VersionUse
{
    std::string id;
    std::optional<ImageVersion> record; // none if it is unfinished or damaged
    bool isCurrent = false;
    bool isLeased = false;
    int pins = 0;

    bool isFree() const { return !isLeased && pins == 0; }
};

// The part of a store that belongs to one range of ids.
std::string rangeFolder(const std::string &store, const SubordinateIds &ids);
std::string trashFolder(const std::string &range);

class ImageFolder
{
public:
    ImageFolder(std::string store, const SubordinateIds &ids, const std::string &name);

    const std::string &name() const { return m_name; }
    const std::string &path() const { return m_path; }
    std::string versionFolder(const std::string &id) const { return m_path + '/' + id; }
    std::string rootfs(const std::string &id) const { return versionFolder(id) + "/rootfs"; }
    std::string incoming(const std::string &id) const { return versionFolder(id) + "/incoming"; }
    std::string logFile() const { return m_path + "/build.log"; }

    // These need only to read the store.
    // Nothing when the image is not built.
    Result<std::optional<LeasedVersion>> lease(const std::string &id = "current") const;
    std::vector<VersionUse> versions() const;
    std::optional<ImageVersion> current() const;
    bool isBeingBuilt() const;
    BuildStatus status() const;
    // Whether sweep() would remove anything.
    bool hasLeftovers() const;

    // Fails unless this user may build here. A store that this creates is closed to other users, because images hold
    // set-user-id programs.
    Result<void> create() const;
    // Without `wait`, the descriptor is empty when another builder has the lock.
    Result<UniqueFd> lockForBuilding(bool wait) const;

    // Keeps a version for as long as the folder `holder` exists. The caller has a lease on it.
    Result<void> pin(const std::string &id, const std::string &holder) const;

    // These are for the holder of that lock.
    Result<void> writeStatus(const BuildStatus &status) const;
    // Moves the versions to the trash: all of them or, if one is in use, none.
    Result<void> discard(const std::vector<std::string> &ids) const;
    // Removes the folder, lock and all, if it has no version.
    void removeIfEmpty() const;

    // These too, inside the id space.
    // Makes an empty root that belongs to a box's root.
    Result<void> beginVersion(const std::string &id) const;
    Result<void> publish(const ImageVersion &version) const;
    // Removes unfinished versions, and earlier ones that nothing uses.
    Result<void> sweep() const;

private:
    std::string recordFile(const std::string &id) const { return versionFolder(id) + "/image.json"; }
    std::string lockFile() const { return m_path + "/build.lock"; }
    std::string statusFile() const { return m_path + "/status.json"; }
    std::string pinsFolder(const std::string &id) const { return versionFolder(id) + "/pins"; }
    std::string currentId() const;
    int countPins(const std::string &id) const;

    std::string m_store;
    std::string m_name;
    std::string m_path;
};

std::string newVersionId();

} // namespace vitrine
