#include "mkimage/builder.h"

#include "core/files.h"
#include "core/log.h"
#include "core/text.h"
#include "images/recipes.h"
#include "layers/tree_size.h"
#include "mkimage/bootstrap.h"
#include "mkimage/build_log.h"
#include "mkimage/host_apt.h"

#include <csignal>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/stat.h>

namespace vitrine {
namespace {

Result<void> buildVersion(const BuildOrder &order, const Recipe &recipe, const ImageFolder &folder, BuildLog &log)
{
    BuildStatus shown;
    const auto show = [&] {
        // A status that cannot be written means a full disk, which the build itself is about to report.
        if (log.percent() != shown.percent || log.phase() != shown.phase)
            (void)folder.writeStatus(shown = {log.percent(), log.phase()});
    };
    const HostApt apt = TRY(readHostApt(order.mirror));
    const std::string id = newVersionId();
    TRY(folder.beginVersion(id));
    const int exitCode = TRY(bootstrap(recipe, apt, folder.rootfs(id), [&](std::string_view line) {
        log.add(line);
        show();
    }));
    if (exitCode != 0)
        return log.failure(folder.logFile());
    return folder.publish({id, recipe.key, Clock().now(), measureTree(folder.rootfs(id)).bytes, recipe.environment});
}

Result<void> buildAndRecord(const BuildOrder &order, const Recipe &recipe, const ImageFolder &folder)
{
    BuildLog log(recipe.basePercent);
    Result<void> built = buildVersion(order, recipe, folder, log);
    // Comes first, because it makes room on a full disk for the log and the status.
    logFailure(folder.sweep());
    logFailure(writeAtomically(folder.logFile(), log.text()));
    if (built)
        logFailure(folder.writeStatus({100, "Done"}));
    else if (!wasInterrupted()) // which is no failure: whoever wants the image next builds it
        logFailure(folder.writeStatus({.failure = {{built.error().message, built.error().hint, Clock().now()}}}));
    return built;
}

// An image whose lock is held looks as if it were being built, so the lock is taken only when there is work to do.
void sweepOtherImages(const std::string &store, const SubordinateIds &ids, const Recipe &own)
{
    for (const Recipe &recipe : builtInRecipes()) {
        const ImageFolder folder(store, ids, recipe.name);
        if (&recipe == &own || !folder.hasLeftovers())
            continue;
        if (const Result<UniqueFd> lock = folder.lockForBuilding(false); lock && *lock)
            logFailure(folder.sweep());
    }
}

} // namespace

Result<void> endWithEngine()
{
    TRY(checked(prctl(PR_SET_PDEATHSIG, SIGTERM), "tie the builder to its engine"));
    // An engine that ended before that has closed its end of the pipe.
    pollfd output{STDOUT_FILENO, 0, 0};
    if (poll(&output, 1, 0) > 0)
        return Error{ErrorCode::Unavailable, "The engine has ended."};
    return {};
}

Result<void> buildImage(const BuildOrder &order)
{
    const Timestamp asked = Clock().now();
    const Recipe &recipe = *TRY(findRecipe(order.name));
    const SubordinateIds ids = TRY(subordinateIds());
    const ImageFolder folder(absolutePath(order.store), ids, recipe.name);
    const std::string versionWhenAsked = folder.current().value_or(ImageVersion()).id;
    umask(022);
    TRY(folder.create());
    TRY(enterIdSpace(ids));
    TRY(endWithEngine());

    UniqueFd lock = TRY(folder.lockForBuilding(false));
    if (!lock) {
        // Another engine's builder is at work. Its outcome is this one's too, unless it is interrupted.
        lock = TRY(folder.lockForBuilding(true));
        if (const auto failure = folder.status().failure; failure && failure->at >= asked)
            return Error{ErrorCode::Unavailable, failure->message, failure->hint};
    }
    const std::optional<ImageVersion> version = folder.current();
    const bool isUpToDate =
        version && version->recipeKey == recipe.key && (!order.force || version->id != versionWhenAsked);
    // Engines show this while the lock is held, so a builder that only waited must not take the progress back to 0.
    (void)folder.writeStatus(isUpToDate ? BuildStatus{100, "Done"} : BuildStatus());
    logFailure(folder.sweep());
    sweepOtherImages(absolutePath(order.store), ids, recipe);
    return isUpToDate ? Result<void>() : buildAndRecord(order, recipe, folder);
}

} // namespace vitrine
