#include "mkimage/actions.h"

#include "core/files.h"
#include "core/text.h"
#include "layers/tree_copy.h"
#include "layers/tree_size.h"
#include "mkimage/builder.h"
#include "mkimage/download.h"
#include "mkimage/tar_reader.h"
#include "mkimage/unpacking.h"

#include <algorithm>
#include <sys/file.h>
#include <sys/stat.h>

namespace vitrine {
namespace {

Result<void> makeForBoxRoot(const std::string &path)
{
    TRY(makeFolders(path, 0755));
    return checked(chown(path.c_str(), boxRootId, boxRootId), concat("give ", path, " to a subordinate id"));
}

Result<Json> publish(const ImageFolder &folder, ImageVersion version)
{
    (void)folder.writeStatus({97, "Saving"});
    TRY(removeTree(folder.incoming(version.id)));
    version.builtAt = Clock().now();
    TRY(folder.publish(version));
    return Json::object();
}

Result<Json> unpack(const BuildOrder &order, const ImageFolder &folder)
{
    ImageVersion version = order.version;
    TRY(folder.beginVersion(version.id));
    TRY(makeForBoxRoot(folder.incoming(version.id)));
    const MountPlan mounts{.steps = {{MountStep::Bind, confinedRoot, folder.rootfs(version.id)},
                                     {MountStep::Bind, confinedIncoming, folder.incoming(version.id)}}};
    const auto work = [&order](const Progress &progress) -> Result<Json> {
        const auto source = order.action == BuildAction::Import ? unpackArchive : unpackDownload;
        return toJson(TRY(source(order, progress)));
    };
    const auto show = [&folder](int percent, const std::string &phase) { (void)folder.writeStatus({percent, phase}); };
    version.environment = TRY(fromJson<StringMap>(TRY(runConfined(mounts, work, show))));
    version.bytes = measureTree(folder.rootfs(version.id)).bytes;
    return publish(folder, std::move(version));
}

Result<Json> inspect(const BuildOrder &order)
{
    const auto work = [&order](const Progress &) -> Result<Json> { return Json(TRY(nameInArchive(order))); };
    const Json name = TRY(runConfined({}, work, [](int, const std::string &) {}));
    return Json::object({{"name", oneLine(name.toString(), 1024)}});
}

// Through an overlay, so that the base's links are followed and the base itself cannot be written.
Result<Json> stage(const BuildOrder &order, const ImageFolder &folder)
{
    const std::string incoming = folder.incoming(order.version.id);
    const Overlay overlay{order.trees.at(0), incoming + stagedLayer, incoming + "/scratch"};
    TRY(makeForBoxRoot(overlay.upper));
    TRY(makeForBoxRoot(overlay.scratch));
    const auto work = [&order](const Progress &) -> Result<Json> { return toJson(TRY(unpackRecipe(order))); };
    return Json::object({{"argv", TRY(runConfined({overlay}, work, [](int, const std::string &) {}))}});
}

// The last tree is a version of an image, which never changes, so its files are linked rather than copied.
Result<Json> flatten(const BuildOrder &order, const ImageFolder &folder)
{
    ImageVersion version = order.version;
    const std::string rootfs = folder.rootfs(version.id);
    TRY(makeForBoxRoot(folder.incoming(version.id) + stagedLayer));
    TRY(copyTree(order.trees, rootfs,
                 {.linksLowerFiles = true,
                  .leaveOut = {"tmp/.X11-unix", recipeFolder + 1},
                  .reserveBytes = order.reserveBytes}));
    version.bytes = measureTree(rootfs).bytes;
    TRY(Allowance(order.maxBytes).requireWithin(version.bytes));
    std::int64_t ownBytes = 0;
    for (std::size_t i = 0; i + 1 < order.trees.size(); ++i)
        ownBytes += measureTree(order.trees[i]).bytes - measureTree(order.trees[i] + recipeFolder).bytes;
    version.sharedBytes = std::clamp<std::int64_t>(version.bytes - ownBytes, 0, version.bytes);
    return publish(folder, std::move(version));
}

Result<Json> emptyTrash(const std::string &path)
{
    const UniqueFd trash = TRY(openFile(path, O_RDONLY | O_DIRECTORY));
    TRY(checked(TEMP_FAILURE_RETRY(flock(trash.get(), LOCK_EX)), concat("lock ", path)));
    for (const std::string &name : TRY(listFolder(path)))
        TRY(removeTree(name, trash.get()));
    return Json::object();
}

} // namespace

Result<Json> carryOut(const BuildOrder &order)
{
    if (order.action == BuildAction::Bootstrap) {
        TRY(buildImage(order));
        return Json::object();
    }
    const SubordinateIds ids = TRY(subordinateIds());
    const ImageFolder folder(order.store, ids, order.name);
    umask(022);
    if (order.action != BuildAction::Download)
        TRY(enterIdSpace(ids));
    TRY(endWithEngine());
    switch (order.action) {
    case BuildAction::Download:
        return downloadImage(order, folder);
    case BuildAction::Inspect:
        return inspect(order);
    case BuildAction::Stage:
        return stage(order, folder);
    case BuildAction::Flatten:
        return flatten(order, folder);
    case BuildAction::EmptyTrash:
        return emptyTrash(trashFolder(rangeFolder(order.store, ids)));
    default:
        return unpack(order, folder);
    }
}

} // namespace vitrine
