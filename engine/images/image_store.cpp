#include "images/image_store.h"

#include "core/files.h"
#include "core/log.h"
#include "core/text.h"
#include "images/image_build.h"
#include "images/recipes.h"

namespace vitrine {
namespace {

// For this long after a failure, starting a box reports the cause instead of building again.
constexpr Millis retryPause = 10min;

std::string withHint(const BuildFailure &failure)
{
    return failure.hint.empty() ? failure.message : concat(failure.message, ' ', failure.hint);
}

} // namespace

struct ImageStore::State
{
    Result<ImageFolder> folderOf(const Recipe &recipe);
    std::optional<BuildFailure> lastFailure(const Recipe &recipe, const ImageFolder &folder) const;
    BuildStatus progressOf(const Recipe &recipe, const ImageFolder &folder);
    ImageInfo infoOf(const Recipe &recipe);
    Result<void> startBuild(const Recipe &recipe, const ImageFolder &folder, bool force);
    void finishBuild(const Recipe &recipe, const Result<void> &outcome);
    Error buildAndExplain(const Recipe &recipe, const ImageFolder &folder);

    EventLoop &loop;
    Signal<const ImageInfo &> &changed;
    std::string store;
    std::string mirror;
    std::optional<SubordinateIds> ids;
    std::map<std::string, std::unique_ptr<ImageBuild>> builds;
    std::map<std::string, BuildStatus> lastProgress; // of those builds
    // A builder that was killed, or that found the disk full, could not record its failure in the store.
    std::map<std::string, BuildFailure> failures;
};

Result<ImageFolder> ImageStore::State::folderOf(const Recipe &recipe)
{
    if (!ids)
        ids = TRY(subordinateIds());
    return ImageFolder(store, *ids, recipe.name);
}

std::optional<BuildFailure> ImageStore::State::lastFailure(const Recipe &recipe, const ImageFolder &folder) const
{
    const auto own = failures.find(recipe.name);
    std::optional<BuildFailure> failure = folder.status().failure;
    if (own != failures.end() && (!failure || failure->at <= own->second.at))
        failure = own->second;
    const std::optional<ImageVersion> version = folder.current();
    return failure && version && version->builtAt > failure->at ? std::nullopt : failure;
}

// The store's status is an earlier build's until the builder has taken the lock, and final before the builder has left.
BuildStatus ImageStore::State::progressOf(const Recipe &recipe, const ImageFolder &folder)
{
    BuildStatus status = folder.status();
    if (!builds.contains(recipe.name))
        return status;
    if (status.percent < 100 && !status.failure && folder.isBeingBuilt())
        lastProgress[recipe.name] = std::move(status);
    return lastProgress[recipe.name];
}

ImageInfo ImageStore::State::infoOf(const Recipe &recipe)
{
    ImageInfo info{.name = recipe.name, .description = recipe.description};
    const Result<ImageFolder> folder = folderOf(recipe);
    if (!folder) {
        info.problem = withHint({folder.error().message, folder.error().hint});
        return info;
    }
    // Asked first, so that a build that ends meanwhile is not taken for a missing image.
    const bool building = builds.contains(recipe.name) || folder->isBeingBuilt();
    if (const std::optional<ImageVersion> version = folder->current()) {
        info.status = ImageState::Ready;
        info.bytes = version->bytes;
        info.builtAt = version->builtAt;
        info.outdated = version->recipeKey != recipe.key;
    }
    if (building) {
        const BuildStatus status = progressOf(recipe, *folder);
        info.status = ImageState::Building;
        info.percent = status.percent;
        info.progress = status.phase;
    } else if (const std::optional<BuildFailure> failure = lastFailure(recipe, *folder)) {
        info.problem = withHint(*failure);
        if (info.status == ImageState::Missing)
            info.status = ImageState::Failed;
    }
    return info;
}

Result<void> ImageStore::State::startBuild(const Recipe &recipe, const ImageFolder &folder, bool force)
{
    if (builds.contains(recipe.name))
        return {};
    Result<std::unique_ptr<ImageBuild>> build = ImageBuild::start(
        loop, {store, recipe.name, mirror, force}, folder, [this, &recipe] { changed.notify(infoOf(recipe)); },
        [this, &recipe](const Result<void> &outcome) { finishBuild(recipe, outcome); });
    if (!build) {
        return Error{ErrorCode::Unavailable,
                     concat("Cannot build the image ", inQuotes(recipe.name), ". ", build.error().message),
                     build.error().systemCode != 0 ? "Set VITRINE_IMAGES to a folder that this user can write to."
                                                   : build.error().hint};
    }
    builds[recipe.name] = build.take();
    changed.notify(infoOf(recipe));
    return {};
}

void ImageStore::State::finishBuild(const Recipe &recipe, const Result<void> &outcome)
{
    builds.erase(recipe.name);
    lastProgress.erase(recipe.name);
    failures.erase(recipe.name);
    if (!outcome) {
        failures[recipe.name] = {outcome.error().message, outcome.error().hint, loop.clock().now()};
        logLine(concat("The build of the image ", recipe.name, " failed. ", outcome.error().message));
    }
    changed.notify(infoOf(recipe));
}

Error ImageStore::State::buildAndExplain(const Recipe &recipe, const ImageFolder &folder)
{
    const std::string image = concat("The image ", inQuotes(recipe.name));
    const std::string command = concat("`vitrine image build ", recipe.name, '`');
    const bool building = builds.contains(recipe.name) || folder.isBeingBuilt();
    const std::optional<BuildFailure> failure = building ? std::nullopt : lastFailure(recipe, folder);
    if (failure && loop.clock().now() - failure->at < retryPause) {
        return {ErrorCode::ImageNotReady, concat(image, " could not be built. ", failure->message),
                std::string(trimmed(concat(failure->hint, " To try again, run ", command, '.')))};
    }
    if (const Result<void> started = startBuild(recipe, folder, false); !started)
        return started.error();
    const ImageInfo info = infoOf(recipe);
    return {ErrorCode::ImageNotReady,
            concat(image, " is being built: ", info.percent.value_or(0), "% (", info.progress, ").",
                   failure ? concat(" The last attempt failed. ", failure->message) : ""),
            concat("Try again in a minute, or follow the build with ", command, '.')};
}

ImageStore::ImageStore(EventLoop &loop, std::string folder, std::string mirror)
    : m_state(std::make_unique<State>(State{loop, changed, std::move(folder), std::move(mirror)}))
{
    m_state->store = absolutePath(m_state->store);
}

ImageStore::~ImageStore() = default;

Result<Image> ImageStore::acquire(const std::string &name)
{
    const Recipe &recipe = *TRY(findRecipe(name));
    const ImageFolder folder = TRY(m_state->folderOf(recipe));
    std::optional<LeasedVersion> leased = TRY(folder.leaseCurrent());
    if (!leased)
        return m_state->buildAndExplain(recipe, folder);
    return Image{name, folder.rootfs(leased->version.id), std::move(leased->lease),
                 std::move(leased->version.environment)};
}

std::vector<ImageInfo> ImageStore::list()
{
    std::vector<ImageInfo> images;
    for (const Recipe &recipe : builtInRecipes())
        images.push_back(m_state->infoOf(recipe));
    return images;
}

Result<ImageInfo> ImageStore::build(const std::string &name, bool force)
{
    const Recipe &recipe = *TRY(findRecipe(name));
    const ImageFolder folder = TRY(m_state->folderOf(recipe));
    const std::optional<ImageVersion> version = folder.current();
    // A builder that finds the image up to date only tidies up: it removes leftovers and forgets a failed rebuild.
    const bool untidy =
        access(folder.path().c_str(), W_OK) == 0 && (folder.hasLeftovers() || m_state->lastFailure(recipe, folder));
    if (force || !version || version->recipeKey != recipe.key || untidy)
        TRY(m_state->startBuild(recipe, folder, force));
    return m_state->infoOf(recipe);
}

bool ImageStore::isBuilding() const
{
    return !m_state->builds.empty();
}

} // namespace vitrine
