#include "recipes/recipe_builds.h"

#include "boxes/box_plan.h"
#include "core/log.h"
#include "core/text.h"
#include "images/image_shelf.h"
#include "images/image_sources.h"
#include "recipes/recipe_run.h"

namespace vitrine {
namespace {

constexpr std::size_t maxEnvironmentBytes = 96 << 10;

Result<void> requireAllowed(const RecipeBuilds::Parts &parts, const std::string &name, const Requester &requester)
{
    if (requester.actor != Actor::Agent)
        return {};
    return requireOpenToAgents(name, parts.images.list(), parts.settings.defaultImage);
}

// An image of any name that was built from the same content. What an agent built is not handed to the person.
std::optional<Image> findTwin(ImageStore &images, const ImageVersion &wanted)
{
    for (const ImageFolder &folder : images.shelf().folders()) {
        const std::optional<ImageVersion> version = folder.current();
        if (!version || version->recipeKey != wanted.recipeKey || (version->byAgent && !wanted.byAgent))
            continue;
        if (Result<Image> twin = images.acquireVersion(folder.name(), version->id))
            return twin.take();
    }
    return std::nullopt;
}

Result<ImageInfo> begin(const RecipeBuilds::Parts &parts, const std::string &name, const RecipePlan &plan, bool force,
                        ReceivedArchive archive, const Requester &requester)
{
    Image base = TRY(parts.images.acquire(plan.base));
    const std::string key = recipeKey(plan, base.version, archive.digest);
    const ImageVersion planned{
        .recipeKey = key,
        .environment = recipeEnvironment(base.environment, plan.environment, boxEnvironment({}, base.environment)),
        .kind = ImageKind::Recipe,
        .description = plan.description.empty() ? "Built on " + plan.base : oneLine(plan.description, 500),
        .source = plan.base,
        .digest = key,
        .byAgent = requester.actor == Actor::Agent,
        .baseVersion = base.version};
    if (toJson(planned.environment).dump().size() > maxEnvironmentBytes)
        return invalidArgument(
            concat("The image's variables would take more than ", maxEnvironmentBytes >> 10U, " KiB."));

    // Asked again, because the upload took time.
    TRY(requireAllowed(parts, name, requester));
    const auto isSame = [&planned](const ImageVersion &version) {
        return version.recipeKey == planned.recipeKey && version.description == planned.description
               && version.byAgent == planned.byAgent;
    };
    if (const ImageWork *running = parts.images.workOn(name)) {
        if (isSame(running->order.version))
            return parts.images.info(name);
    } else if (!force && isSame(TRY(parts.images.shelf().folderOf(name)).current().value_or(ImageVersion()))) {
        parts.images.forget(name);
        return parts.images.info(name);
    }

    std::optional<Image> twin = force ? std::nullopt : findTwin(parts.images, planned);
    ImageWork &work = *TRY(parts.images.begin(name, planned));
    work.archive = std::move(archive.file);
    const auto run = std::make_shared<RecipeRun>(parts, work, plan, requester);
    twin ? run->copy(std::move(*twin)) : run->start(std::move(base));
    return parts.images.info(name);
}

} // namespace

RecipeBuilds::RecipeBuilds(const Parts &parts)
    : m_parts(parts)
    , m_keeperConnected(parts.keeper.connected.listen([this](const keeper::KeptBoxes &) { stopAbandonedBoxes(); }))
{}

void RecipeBuilds::build(const RecipeRequest &request, const Upload &upload, const Requester &requester,
                         const Done<ImageInfo> &done)
{
    const std::string name = TRY_ASYNC(done, nameForNewImage(request.name));
    const RecipePlan plan = TRY_ASYNC(done, planRecipe(name, request.recipe));
    TRY_ASYNC(done, requireAllowed(m_parts, name, requester));
    TRY_ASYNC(done, m_parts.images.acquire(plan.base));
    receiveArchive(m_parts.images.shelf(), m_parts.workers, upload,
                   [this, name, plan, force = request.force, requester, done](Result<ReceivedArchive> received) {
                       done(begin(m_parts, name, plan, force, TRY_ASYNC(done, std::move(received)), requester));
                   });
}

// A box outlives its engine, but a build does not.
void RecipeBuilds::stopAbandonedBoxes()
{
    for (const BoxPtr &box : m_parts.boxes.notStopped()) {
        const std::string &image = box->image;
        if (image.ends_with(stagedSuffix)
            && !m_parts.images.workOn(image.substr(0, image.size() - stagedSuffix.size())))
            m_parts.lifeCycle.stop(box, Actor::Human, logFailure<void>, "Stopped the box of an interrupted build");
    }
}

} // namespace vitrine
