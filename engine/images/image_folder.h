// The files of one image in a store, and the locks by which engines and builders share them.
//
//     STORE/UID-GID/NAME/         for the range of subordinate ids that starts at UID and GID
//         current                 a link to the version that new boxes get; replacing it is what publishes a build
//         version-*/rootfs/
//         version-*/image.json    boxes hold a shared lock on it; a version without it is a leftover
//         build.lock              held by the builder, the only process that changes anything here
//         status.json, build.log  of the running or the last build
#pragma once

#include "core/fields.h"
#include "core/unique_fd.h"
#include "isolation/id_space.h"

namespace vitrine {

// image.json
struct ImageVersion
{
    std::string id; // the name of its folder
    std::string recipeKey;
    Timestamp builtAt;
    std::int64_t bytes = 0;
    StringMap environment;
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

class ImageFolder
{
public:
    ImageFolder(std::string store, const SubordinateIds &ids, const std::string &name);

    const std::string &path() const { return m_path; }
    std::string versionFolder(const std::string &id) const { return m_path + '/' + id; }
    std::string rootfs(const std::string &id) const { return versionFolder(id) + "/rootfs"; }
    std::string logFile() const { return m_path + "/build.log"; }

    // These need only to read the store.
    // Nothing when the image is not built.
    Result<std::optional<LeasedVersion>> leaseCurrent() const;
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

    // These are for the holder of that lock, inside the id space.
    Result<void> writeStatus(const BuildStatus &status) const;
    // Makes an empty root that belongs to a box's root, and returns the id of its version.
    Result<std::string> beginVersion() const;
    Result<void> publish(const ImageVersion &version) const;
    // Removes unfinished versions, and earlier ones that no box uses.
    Result<void> sweep() const;

private:
    std::string recordFile(const std::string &id) const { return versionFolder(id) + "/image.json"; }
    std::string lockFile() const { return m_path + "/build.lock"; }
    std::string statusFile() const { return m_path + "/status.json"; }
    std::vector<std::string> otherVersions() const;

    std::string m_store;
    std::string m_path;
};

} // namespace vitrine
