#include "images/image_removal.h"

#include "core/files.h"
#include "core/text.h"
#include "images/image_shelf.h"
#include "protocol/image_names.h"

#include <algorithm>

namespace vitrine {
namespace {

// Files that two versions have in common count for the earlier one, while it exists.
std::int64_t sharedBytesOf(const ImageFolder &folder, const VersionUse &use)
{
    const bool shares = use.record && exists(concat(parentOf(folder.path()), '/', use.record->sharesWith));
    return shares ? use.record->sharedBytes : 0;
}

std::int64_t ownBytesOf(const ImageFolder &folder, const VersionUse &use)
{
    return use.record ? use.record->bytes - sharedBytesOf(folder, use) : 0;
}

ImageSpace spaceOf(const ImageFolder &folder)
{
    ImageSpace space{.name = folder.name()};
    for (const VersionUse &use : folder.versions()) {
        space.versions += use.record ? 1 : 0;
        space.bytes += ownBytesOf(folder, use);
        space.sharedBytes += sharedBytesOf(folder, use);
        space.reclaimableBytes += !use.isCurrent && use.isFree() ? ownBytesOf(folder, use) : 0;
        space.usedByBoxes = space.usedByBoxes || use.isLeased;
        space.snapshots += use.pins;
    }
    return space;
}

Result<void> requireUnused(const ImageFolder &folder)
{
    const ImageSpace space = spaceOf(folder);
    const std::string image = concat("The image ", inQuotes(folder.name()), " is in use by ");
    if (space.usedByBoxes) {
        return Error{ErrorCode::Conflict, image + "a box.",
                     "Stop the boxes that were started from it, also those of other engines that share the store."};
    }
    if (space.snapshots > 0) {
        return Error{ErrorCode::Conflict,
                     concat(image, space.snapshots == 1 ? "a snapshot." : concat(space.snapshots, " snapshots.")),
                     "Delete the snapshots of its boxes, also those of other engines that share the store."};
    }
    return {};
}

Result<UniqueFd> lockOf(const ImageFolder &folder)
{
    Result<UniqueFd> lock = folder.lockForBuilding(false);
    if (!lock)
        return unwritableStore(lock.error());
    if (!*lock) {
        return Error{ErrorCode::Conflict, concat("Another engine is making the image ", inQuotes(folder.name()), '.'),
                     "Wait for that to end."};
    }
    return lock;
}

Result<void> discardWhole(const ImageFolder &folder)
{
    const UniqueFd lock = TRY(lockOf(folder));
    std::vector<std::string> ids;
    for (const VersionUse &use : folder.versions())
        ids.push_back(use.id);
    TRY(folder.discard(ids));
    // The builder of a built-in image may be waiting for this very lock.
    if (isBuiltIn(folder.name()))
        return folder.writeStatus({});
    folder.removeIfEmpty();
    return {};
}

bool pruneWhole(const ImageFolder &folder, bool dryRun, PrunedImages &pruned)
{
    const std::int64_t bytes = spaceOf(folder).bytes;
    if (!folder.current() || !requireUnused(folder) || (!dryRun && !discardWhole(folder)))
        return false;
    pruned.removed.push_back(folder.name());
    pruned.freedBytes += bytes;
    return true;
}

Result<void> pruneVersions(const ImageFolder &folder, bool dryRun, PrunedImages &pruned)
{
    std::vector<VersionUse> uses = folder.versions();
    if (!uses.empty() && !folder.hasLeftovers())
        return {};
    if (dryRun) {
        std::erase_if(uses, [](const VersionUse &use) { return use.isCurrent || !use.isFree(); });
    } else {
        const Result<UniqueFd> lock = folder.lockForBuilding(false);
        if (!lock)
            return unwritableStore(lock.error());
        uses = *lock ? ImageShelf::discardLeftovers(folder) : std::vector<VersionUse>();
    }
    pruned.versions += int(uses.size());
    for (const VersionUse &use : uses)
        pruned.freedBytes += ownBytesOf(folder, use);
    return {};
}

} // namespace

ImageUsage measureImages(ImageStore &store)
{
    ImageUsage usage{.freeBytes = store.shelf().freeBytes()};
    for (const ImageFolder &folder : store.shelf().folders()) {
        ImageSpace space = spaceOf(folder);
        usage.bytes += space.bytes;
        usage.reclaimableBytes += space.reclaimableBytes;
        if (space.versions > 0)
            usage.images.push_back(std::move(space));
    }
    return usage;
}

void removeImage(ImageStore &store, const std::string &name, const Done<void> &done)
{
    const ImageFolder folder = TRY_ASYNC(done, store.shelf().folderOf(TRY_ASYNC(done, imageName(name))));
    TRY_ASYNC(done, requireUnused(folder));
    if (ImageWork *work = store.workOn(folder.name())) {
        work->afterwards.emplace_back([&store, name, done] { removeImage(store, name, done); });
        return work->cancel();
    }
    if (store.info(folder.name()).status == ImageState::Missing && folder.versions().empty()) {
        return done(Error{ErrorCode::NotFound, concat("The store has no image ", inQuotes(name), '.'),
                          "`vitrine image list` shows those that it has."});
    }
    if (exists(folder.path()))
        TRY_ASYNC(done, discardWhole(folder));
    store.forget(folder.name());
    store.shelf().emptyTrash(done);
}

void pruneImages(ImageStore &store, const PruneImagesRequest &request, const Done<PrunedImages> &done)
{
    const std::string defaultImage = imageName(store.shelf().settings().defaultImage).valueOr("");
    PrunedImages pruned;
    for (const ImageFolder &folder : store.shelf().folders()) {
        if (store.workOn(folder.name()) || folder.isBeingBuilt())
            continue;
        const bool mayGo = request.all && !isBuiltIn(folder.name()) && folder.name() != defaultImage;
        if (!mayGo || !pruneWhole(folder, request.dryRun, pruned))
            TRY_ASYNC(done, pruneVersions(folder, request.dryRun, pruned));
    }
    if (request.dryRun)
        return done(pruned);
    for (const std::string &name : pruned.removed)
        store.forget(name);
    for (const ImageInfo &image : store.list()) {
        if (image.status == ImageState::Failed && image.kind != ImageKind::BuiltIn)
            store.forget(image.name);
    }
    store.shelf().emptyTrash([pruned, done](const Result<void> &emptied) {
        TRY_ASYNC(done, emptied);
        done(pruned);
    });
}

} // namespace vitrine
