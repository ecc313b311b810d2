#include "recipes/recipe_run.h"

#include "core/log.h"
#include "core/text.h"
#include "images/image_store.h"
#include "protocol/boxd_messages.h"
#include "protocol/event_types.h"
#include "protocol/image_names.h"

namespace vitrine {
namespace {

constexpr int tailBytes = 1000;

Error failureOf(const ExecResult &result, const RecipePlan &plan)
{
    const bool timedOut = result.timedOut.value_or(false);
    std::string message = concat(recipeScript, " exited with code ", result.exitCode.value_or(-1), '.');
    if (timedOut)
        message = concat(recipeScript, " was ended after ", plan.timeoutSec, " s (timeoutSec).");
    else if (!result.signal.empty())
        message = concat(recipeScript, " was ended by ", result.signal, '.');
    const std::string words = result.err.value_or("").empty() ? result.out.value_or("") : *result.err;
    if (!trimmed(words).empty())
        message += concat(" It ended with: \"", oneLine(words, tailBytes), "\".");
    const std::string hint = concat(timedOut ? "" : result.hint, ' ', result.privateEndpointHint);
    return {ErrorCode::InvalidArgument, message, std::string(trimmed(hint))};
}

// An agent's sync or put is refused outright.
bool changesBox(StepKind kind)
{
    return kind == StepKind::Exec || kind == StepKind::Input || kind == StepKind::Grant || kind == StepKind::Wire;
}

} // namespace

RecipeRun::RecipeRun(const RecipeBuilds::Parts &parts, ImageWork &work, RecipePlan plan, Requester requester)
    : m_parts(parts)
    , m_work(work)
    , m_plan(std::move(plan))
    , m_requester(std::move(requester))
{}

template<class T>
Done<T> RecipeRun::then(void (RecipeRun::*next)(const T &))
{
    return [self = shared_from_this(), next](const Result<T> &result) {
        result ? (*self.*next)(*result) : self->end(result.error());
    };
}

std::string RecipeRun::layer() const
{
    return m_work.folder.incoming(m_work.order.version.id) + stagedLayer;
}

void RecipeRun::start(Image base)
{
    m_base = std::move(base);
    m_work.order.trees = {m_base.rootfs};
    m_work.show(5, "Adding the recipe's files");
    m_work.run(BuildAction::Stage, then(&RecipeRun::startBox));
}

void RecipeRun::copy(Image twin)
{
    m_base = std::move(twin);
    save();
}

void RecipeRun::startBox(const Json &staged)
{
    m_argv = fromJson<std::vector<std::string>>(staged["argv"]).valueOr({});
    if (m_argv.empty())
        return save();
    Result<Image> image = m_parts.images.acquireVersion(m_base.name, m_base.version);
    if (!image)
        return end(image.error());
    image->environment = m_work.order.version.environment;
    image->layers = {layer()};
    m_work.staged = image.take();
    m_steps = m_parts.timeline.stepChanged.listen([this](const StepEvent &event) { noticeStep(event); });

    StartRequest request;
    request.name = "Building " + m_work.folder.name();
    request.goal = concat("Runs ", recipeScript, " on ", m_plan.base, ". The result becomes an image.");
    request.image = concat(m_work.folder.name(), stagedSuffix);
    request.network = m_plan.policy;
    request.memoryMb = m_plan.memoryMb;
    request.diskMb = m_parts.settings.maxImageMb;
    m_work.show(10, "Starting a box");
    m_parts.lifeCycle.start(request, m_requester, then(&RecipeRun::runScript));
}

void RecipeRun::runScript(const StartResult &started)
{
    const Result<BoxPtr> box = m_parts.boxes.findRunning(started.id);
    if (!box)
        return end(box.error());
    m_box = *box;
    if (m_work.isCancelled)
        return end(cancelledBuild());
    // Also while its files are being copied, which would otherwise publish a part of them.
    m_boxEnding = m_parts.lifeCycle.ending.listen([this](const BoxPtr &ending) {
        if (ending == m_box)
            abort({ErrorCode::BoxStopped, "The build's box was stopped.", "Build the image again."});
    });
    m_work.stopScript = [this] {
        m_boxEnding.reset();
        m_parts.lifeCycle.stop(m_box, m_requester.actor, logFailure<void>, "Cancelled the build");
    };

    m_work.boxId = m_box->id;
    m_work.show(20, concat("Running ", recipeScript));
    m_parts.commands.run({.id = m_box->id,
                          .note = "Run the recipe's script",
                          .argv = m_argv,
                          .cwd = recipeFolder,
                          .env = {{"DEBIAN_FRONTEND", "noninteractive"}},
                          .timeoutSec = double(m_plan.timeoutSec),
                          .tailBytes = tailBytes,
                          .execId = recipeExecId},
                         m_requester, then(&RecipeRun::stopLeftovers));
}

// A daemon that a package started would go on writing while the files are copied.
void RecipeRun::stopLeftovers(const ExecResult &result)
{
    if (result.exitCode != 0 || result.timedOut.value_or(false))
        return end(failureOf(result, m_plan));
    if (!result.leftoverChildren)
        return save();
    const auto stopped = then(&RecipeRun::save);
    TRY_ASYNC(stopped, m_parts.boxes.boxd(*m_box))->call(boxd::StopJob{{recipeExecId}}, 60s, stopped);
}

void RecipeRun::save(const Proc &)
{
    m_work.order.trees = {layer(), m_base.rootfs};
    if (m_box)
        m_work.order.trees.insert(m_work.order.trees.begin(), m_parts.folder.box(m_box->id) + "/upper");
    m_work.order.version.sharesWith = concat(folderNameOf(m_base.name), '/', m_base.version);
    m_work.boxId.clear();
    m_work.show(85, "Saving");
    m_work.run(BuildAction::Flatten, [self = shared_from_this()](const Result<Json> &saved) {
        self->end(saved ? Result<void>() : saved.error());
    });
}

// Any agent can reach any box, and the result is trusted to follow from the recipe alone.
void RecipeRun::noticeStep(const StepEvent &event)
{
    const bool isScript = m_requester.actor == Actor::Agent && event.step.execId == recipeExecId;
    if (event.step.actor != Actor::Agent || isScript || !changesBox(event.step.kind))
        return;
    const Result<BoxPtr> box = m_parts.boxes.findRunning(event.boxId);
    if (box && (*box)->image == concat(m_work.folder.name(), stagedSuffix)) {
        abort({ErrorCode::Conflict, "An agent acted in the build's box, so the result would not be the recipe's.",
               "Build the image again."});
    }
}

// Later, because a listener should not stop the box under the one who is telling about it. Saving cannot wait.
void RecipeRun::abort(Error reason)
{
    if (m_aborted)
        return;
    m_aborted = std::move(reason);
    m_work.isCancelled = true;
    if (m_work.builder)
        return m_work.cancel();
    m_work.loop.post([weak = weak_from_this()] {
        if (const std::shared_ptr<RecipeRun> self = weak.lock(); self && self->m_steps)
            self->m_work.cancel();
    });
}

void RecipeRun::end(const Result<void> &outcome)
{
    m_steps.reset();
    m_boxEnding.reset();
    m_work.stopScript = nullptr;
    m_work.boxId.clear();
    const bool wasEnded = !outcome && m_work.isCancelled;
    const auto finish = [done = m_work.finish, result = wasEnded ? m_aborted.value_or(cancelledBuild())
                                                                 : outcome](const Result<void> &stopped) {
        logFailure(stopped);
        done(result);
    };
    if (!m_box)
        return finish({});
    m_parts.lifeCycle.stop(m_box, m_requester.actor, finish, outcome ? "Saved the image" : "Gave up the build");
}

} // namespace vitrine
