#include "images/image_store.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/log.h"
#include "core/text.h"
#include "images/image_shelf.h"
#include "images/recipes.h"
#include "protocol/image_names.h"

#include <algorithm>
#include <set>

namespace vitrine {
namespace {

// For this long after a failure, starting a box reports the cause instead of building again, and an image that never
// came to be stays in the list.
constexpr Millis retryPause = 10min;
constexpr std::size_t maxNamesInHint = 20;

std::string withHint(const BuildFailure &failure)
{
    return failure.hint.empty() ? failure.message : concat(failure.message, ' ', failure.hint);
}

void fillIn(ImageInfo &info, const ImageVersion &version)
{
    info.kind = version.kind;
    info.description = version.description;
    info.source = version.source;
    info.digest = version.digest;
    info.byAgent = version.byAgent;
}

Image imageOf(const ImageFolder &folder, LeasedVersion leased)
{
    return {folder.name(), folder.rootfs(leased.version.id), std::move(leased.lease),
            std::move(leased.version.environment), leased.version.id};
}

} // namespace

struct ImageStore::State
{
    struct Failure : BuildFailure
    {
        ImageVersion planned;
    };

    std::optional<BuildFailure> lastFailure(const ImageFolder &folder) const;
    BuildStatus progressOf(const ImageFolder &folder);
    bool isOutdated(const std::string &name, const ImageVersion &version);
    ImageInfo infoOf(const std::string &name);
    ImageWork &addWork(const ImageFolder &folder);
    void finishWork(const std::string &name, const Result<void> &outcome);
    Result<void> startBuild(const ImageFolder &folder, bool force);
    Error explainAbsence(const ImageFolder &folder);
    Error unknown(std::string_view name);

    ImageShelf shelf;
    Signal<const ImageInfo &> &changed;
    std::map<std::string, std::unique_ptr<ImageWork>> works;
    // Only the builder of a built-in image records a failure in the store, and not when it is killed or the disk is
    // full.
    std::map<std::string, Failure> failures;
};

std::optional<BuildFailure> ImageStore::State::lastFailure(const ImageFolder &folder) const
{
    const auto own = failures.find(folder.name());
    std::optional<BuildFailure> failure = folder.status().failure;
    if (own != failures.end() && (!failure || failure->at <= own->second.at))
        failure = static_cast<const BuildFailure &>(own->second);
    const std::optional<ImageVersion> version = folder.current();
    return failure && version && version->builtAt > failure->at ? std::nullopt : failure;
}

// The store's status is an earlier build's until the builder has taken the lock, and final before the builder has left.
BuildStatus ImageStore::State::progressOf(const ImageFolder &folder)
{
    BuildStatus status = folder.status();
    const auto work = works.find(folder.name());
    if (work == works.end())
        return status;
    if (status.percent < 100 && !status.failure && folder.isBeingBuilt())
        work->second->lastProgress = std::move(status);
    return work->second->lastProgress;
}

bool ImageStore::State::isOutdated(const std::string &name, const ImageVersion &version)
{
    if (isBuiltIn(name))
        return version.recipeKey != (*findRecipe(name))->key;
    if (version.kind != ImageKind::Recipe)
        return false;
    const Result<ImageFolder> base = shelf.folderOf(version.source);
    const std::optional<ImageVersion> latest = base ? base->current() : std::nullopt;
    return latest && latest->id != version.baseVersion;
}

ImageInfo ImageStore::State::infoOf(const std::string &name)
{
    ImageInfo info{.name = name, .kind = ImageKind::Imported};
    const auto work = works.find(name);
    const Result<ImageFolder> folder = shelf.folderOf(name);
    // Asked first, so that a build that ends meanwhile is not taken for a missing image.
    const bool building = work != works.end() || (folder && folder->isBeingBuilt());
    if (const std::optional<ImageVersion> version = folder ? folder->current() : std::nullopt) {
        fillIn(info, *version);
        info.status = ImageState::Ready;
        info.bytes = version->bytes;
        info.builtAt = version->builtAt;
        info.outdated = isOutdated(name, *version);
    } else if (failures.contains(name)) {
        fillIn(info, failures[name].planned);
    }
    if (work != works.end()) {
        fillIn(info, work->second->order.version);
        info.boxId = work->second->boxId;
    }
    if (isBuiltIn(name))
        fillIn(info, {.description = (*findRecipe(name))->description});

    if (!folder) {
        info.problem = withHint({folder.error().message, folder.error().hint});
    } else if (building) {
        const BuildStatus status = progressOf(*folder);
        info.status = ImageState::Building;
        info.percent = status.percent;
        info.progress = status.phase;
    } else if (const std::optional<BuildFailure> failure = lastFailure(*folder)) {
        info.problem = withHint(*failure);
        if (info.status == ImageState::Missing)
            info.status = ImageState::Failed;
    }
    return info;
}

ImageWork &ImageStore::State::addWork(const ImageFolder &folder)
{
    const std::string &name = folder.name();
    ImageWork &work = *(works[name] = std::make_unique<ImageWork>(shelf.loop(), folder));
    work.order = shelf.order(BuildAction::Bootstrap, name);
    work.progressed = [this, name] { changed.notify(infoOf(name)); };
    work.finish = [this, name](const Result<void> &outcome) { finishWork(name, outcome); };
    return work;
}

// Listeners hear of the end only when what a failed build wrote is gone.
void ImageStore::State::finishWork(const std::string &name, const Result<void> &outcome)
{
    ImageWork &ended = *works.at(name);
    ended.stopScript = nullptr;
    if (ended.lock)
        ImageShelf::discardLeftovers(ended.folder);
    shelf.emptyTrash([this, name, outcome](const Result<void> &emptied) {
        logFailure(emptied);
        const std::unique_ptr<ImageWork> work = std::move(works.extract(name).mapped());
        work->lock.reset();
        failures.erase(name);
        if (!outcome) {
            failures[name] = {{outcome.error().message, outcome.error().hint, shelf.loop().clock().now()},
                              work->order.version};
            logLine(concat("The build of the image ", name, " failed. ", oneLine(outcome.error().message, 500)));
        }
        changed.notify(infoOf(name));
        for (const EventLoop::Callback &callback : work->afterwards)
            callback();
    });
}

Result<void> ImageStore::State::startBuild(const ImageFolder &folder, bool force)
{
    if (works.contains(folder.name()))
        return {};
    if (const Result<void> created = folder.create(); !created) {
        Error error = unwritableStore(created.error());
        error.message.insert(0, concat("Cannot build the image ", inQuotes(folder.name()), ". "));
        return error;
    }
    ImageWork &work = addWork(folder);
    work.order.mirror = shelf.settings().debianMirror;
    work.order.force = force;
    work.progressed();
    work.finishWith(BuildAction::Bootstrap);
    return {};
}

Error ImageStore::State::unknown(std::string_view name)
{
    std::vector<std::string> names;
    for (const Recipe &recipe : builtInRecipes())
        names.push_back(recipe.name);
    for (const ImageFolder &folder : shelf.folders()) {
        if (names.size() < maxNamesInHint && !isBuiltIn(folder.name()) && folder.current())
            names.push_back(folder.name());
    }
    return {ErrorCode::NotFound, concat("There is no image ", inQuotes(name), '.'),
            concat("Use one of: ", join(names, ", "), ". The person can add others with `vitrine image pull`.")};
}

Error ImageStore::State::explainAbsence(const ImageFolder &folder)
{
    const std::string &name = folder.name();
    const std::string image = concat("The image ", inQuotes(name));
    const std::string command = isBuiltIn(name) ? concat("`vitrine image build ", name, '`') : "`vitrine image list`";
    const bool building = works.contains(name) || folder.isBeingBuilt();
    if (!building && !isBuiltIn(name))
        return unknown(name);
    const std::optional<BuildFailure> failure = building ? std::nullopt : lastFailure(folder);
    if (failure && shelf.loop().clock().now() - failure->at < retryPause) {
        return {ErrorCode::ImageNotReady, concat(image, " could not be built. ", failure->message),
                std::string(trimmed(concat(failure->hint, " To try again, run ", command, '.')))};
    }
    if (const Result<void> started = isBuiltIn(name) ? startBuild(folder, false) : Result<void>(); !started)
        return started.error();
    const ImageInfo info = infoOf(name);
    return {ErrorCode::ImageNotReady,
            concat(image, " is being built: ", info.percent.value_or(0), "% (", info.progress, ").",
                   failure ? concat(" The last attempt failed. ", failure->message) : ""),
            concat("Try again in a minute, or follow the build with ", command, '.')};
}

ImageStore::ImageStore(EventLoop &loop, const std::string &folder, const Settings &settings)
    : m_state(std::make_unique<State>(State{{loop, folder, settings}, changed}))
{}

ImageStore::~ImageStore() = default;

Result<Image> ImageStore::acquire(const std::string &name)
{
    if (name.ends_with(stagedSuffix)) {
        ImageWork *work = workOn(name.substr(0, name.size() - stagedSuffix.size()));
        if (work && work->staged)
            return *std::exchange(work->staged, std::nullopt);
    }
    const Result<std::string> known = imageName(name);
    if (!known)
        return m_state->unknown(name);
    const ImageFolder folder = TRY(shelf().folderOf(*known));
    std::optional<LeasedVersion> leased = TRY(folder.lease());
    if (!leased)
        return m_state->explainAbsence(folder);
    return imageOf(folder, std::move(*leased));
}

Result<Image> ImageStore::acquireVersion(const std::string &name, const std::string &version)
{
    const Result<std::string> known = imageName(name);
    if (known && isSafeId(version)) {
        const ImageFolder folder = TRY(shelf().folderOf(*known));
        if (std::optional<LeasedVersion> leased = TRY(folder.lease(version)))
            return imageOf(folder, std::move(*leased));
    }
    return Error{ErrorCode::NotFound, concat("That version of the image ", inQuotes(name), " is not in the store."),
                 "Check that VITRINE_IMAGES names the same folder as before."};
}

Result<void> ImageStore::pin(const std::string &name, const std::string &version, const std::string &holder)
{
    const Image leased = TRY(acquireVersion(name, version));
    return TRY(shelf().folderOf(leased.name)).pin(version, absolutePath(holder));
}

std::vector<ImageInfo> ImageStore::list()
{
    std::erase_if(m_state->failures, [now = shelf().loop().clock().now()](const auto &entry) {
        return !isBuiltIn(entry.first) && now - entry.second.at >= retryPause;
    });
    std::set<std::string> others;
    for (const ImageFolder &folder : shelf().folders())
        others.insert(folder.name());
    for (const auto &[name, work] : m_state->works)
        others.insert(name);
    for (const auto &[name, failure] : m_state->failures)
        others.insert(name);

    std::vector<ImageInfo> images;
    for (const Recipe &recipe : builtInRecipes()) {
        others.erase(recipe.name);
        images.push_back(info(recipe.name));
    }
    for (const std::string &name : others) {
        if (ImageInfo image = info(name); image.status != ImageState::Missing)
            images.push_back(std::move(image));
    }
    return images;
}

ImageInfo ImageStore::info(const std::string &name)
{
    return m_state->infoOf(name);
}

Result<ImageInfo> ImageStore::build(const std::string &name, bool force)
{
    if (!isBuiltIn(name)) {
        if (const Result<std::string> known = imageName(name); !known || info(*known).status == ImageState::Missing)
            return m_state->unknown(name);
        return invalidArgument(concat("The image ", inQuotes(name), " is not a built-in one."),
                               "Pull it again, import it again, or build its recipe's folder.");
    }
    const ImageFolder folder = TRY(shelf().folderOf(name));
    const std::optional<ImageVersion> version = folder.current();
    // A builder that finds the image up to date only tidies up: it removes leftovers and forgets a failed rebuild.
    const bool untidy =
        access(folder.path().c_str(), W_OK) == 0 && (folder.hasLeftovers() || m_state->lastFailure(folder));
    if (force || !version || m_state->isOutdated(name, *version) || untidy)
        TRY(m_state->startBuild(folder, force));
    return info(name);
}

bool ImageStore::isBuilding() const
{
    return !m_state->works.empty();
}

Result<ImageWork *> ImageStore::begin(const std::string &name, ImageVersion planned)
{
    const ImageFolder folder = TRY(shelf().folderOf(name));
    const Error busy{ErrorCode::Conflict, concat("The image ", inQuotes(name), " is already being made."),
                     "Wait for that to end, or choose another name."};
    if (workOn(name))
        return busy;
    if (const Result<void> created = folder.create(); !created)
        return unwritableStore(created.error());
    UniqueFd lock = TRY(folder.lockForBuilding(false));
    if (!lock)
        return busy;
    ImageWork &work = m_state->addWork(folder);
    work.lock = std::move(lock);
    work.order.version = std::move(planned);
    work.order.version.id = newVersionId();
    work.show(0, "Preparing");
    return &work;
}

ImageWork *ImageStore::workOn(const std::string &name)
{
    const auto work = m_state->works.find(name);
    return work == m_state->works.end() ? nullptr : work->second.get();
}

void ImageStore::forget(const std::string &name)
{
    m_state->failures.erase(name);
    changed.notify(info(name));
}

ImageShelf &ImageStore::shelf()
{
    return m_state->shelf;
}

} // namespace vitrine
