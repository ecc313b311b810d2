// All the image folders that one engine can use, and the builder's runs that concern none of them alone.
#pragma once

#include "core/settings.h"
#include "images/image_build.h"

#include <list>

namespace vitrine {

class ImageShelf
{
public:
    ImageShelf(EventLoop &loop, const std::string &store, const Settings &settings);

    EventLoop &loop() const { return m_loop; }
    const Settings &settings() const { return m_settings; }

    // `name` comes from imageName().
    Result<ImageFolder> folderOf(const std::string &name);
    // Those that exist, by name.
    std::vector<ImageFolder> folders();
    // The folder that holds them, made if it is missing.
    Result<std::string> writableRange();
    // Of the disk that the store is on, or will be.
    std::int64_t freeBytes() const;

    // With the store and the limits filled in.
    BuildOrder order(BuildAction action, const std::string &name = {}) const;
    void run(const BuildOrder &order, int archive, const Done<Json> &done);

    // Moves the unfinished versions of an image, and the earlier ones that nothing uses, to the trash. The caller has
    // its lock.
    static std::vector<VersionUse> discardLeftovers(const ImageFolder &folder);
    void emptyTrash(const Done<void> &done);

private:
    Result<SubordinateIds> ids();

    EventLoop &m_loop;
    std::string m_store;
    const Settings &m_settings;
    std::optional<SubordinateIds> m_ids;
    std::list<std::unique_ptr<ImageBuild>> m_runs;
};

bool isBuiltIn(std::string_view name);
// For a failure to make or to lock something in the store.
Error unwritableStore(const Error &cause);

} // namespace vitrine
