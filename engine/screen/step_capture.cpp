#include "screen/step_capture.h"

#include "core/log.h"
#include "core/text.h"
#include "screen/recording.h"

#include <algorithm>

namespace vitrine {
namespace {

// An X client can stall the server for as long as it likes.
constexpr Millis beginDeadline = 1s;
constexpr Millis pictureDeadline = 10s;
constexpr Millis longestStepRecording = 10min;
// An agent that never stops its recording would keep its box from freezing.
constexpr Millis forgottenAfter = 1h;
constexpr std::string_view ownRecording = "record"; // the summary of its step

Error noTakeover(const Box &box)
{
    return {ErrorCode::Conflict, concat("Nobody has taken over the box ", box.id, "."),
            "Only a takeover's recording can be paused."};
}

} // namespace

struct StepCapture::Capture
{
    enum Phase { Running, Settling, Taken };

    Capture(BoxPtr of, std::string step, Kind is, const Recording::Context &context, Recording::Rules rules)
        : box(std::move(of))
        , stepId(std::move(step))
        , kind(is)
        , screenWasOn(box->screenOn)
        , recording(context, box, stepId, std::move(rules))
    {}

    BoxPtr box;
    std::string stepId;
    Kind kind;
    Phase phase = Running;
    bool screenWasOn;
    Recording recording;
    Registration timer;
    std::vector<std::shared_ptr<Registration>> waiting; // each ends when the last capture lets go of it
};

StepCapture::StepCapture(EventLoop &loop, LifeCycle &lifeCycle, Boxes &boxes, Timeline &timeline, Screens &screens,
                         ServedFiles &files, Transcoder &transcoder)
    : m_loop(loop)
    , m_boxes(boxes)
    , m_timeline(timeline)
    , m_screens(screens)
    , m_files(files)
    , m_transcoder(transcoder)
    , m_boxChanged(boxes.changed.listen([this](const Box &box) { followScreen(box); }))
    , m_boxEnding(lifeCycle.ending.listen([this](const BoxPtr &box) { endAll(box); }))
{}

StepCapture::~StepCapture() = default;

void StepCapture::restore()
{
    Recording::salvage({m_loop, m_boxes, m_timeline, m_files, m_transcoder});
    for (const BoxPtr &box : m_boxes.notStopped()) {
        for (Step &step : m_timeline.running(*box).valueOr({})) {
            if (step.kind == StepKind::Exec && step.bgId.empty()) {
                open(box, step.id, Kind::Command);
            } else if (step.kind == StepKind::Takeover) {
                open(box, step.id, Kind::Takeover);
                m_timeline.noteLoss(*box, step.id, "The recording was paused when the engine restarted.");
            } else if (step.kind == StepKind::Shot && step.summary == ownRecording) {
                open(box, step.id, Kind::Own);
            } else if (step.kind == StepKind::Input) {
                step.ok = false;
                m_timeline.finish(*box, step);
                m_screens.releaseInput(box);
                m_timeline.noteLoss(*box, step.id,
                                    "The engine restarted. Some or all of the actions may have run, unrecorded.");
            }
        }
        // The person may have paused a takeover's recording, to type a password.
        for (const CapturePtr &capture : capturesOf(*box)) {
            capture->recording.setPaused(bool(box->takeover));
            capture->recording.roll(true);
        }
    }
}

StepCapture::CapturePtr StepCapture::open(const BoxPtr &box, const std::string &stepId, Kind kind)
{
    hurry(box); // screend answers in order, so those pictures show nothing of this step
    Recording::Rules rules{.atOnce = kind == Kind::Own, .isWanted = [] { return true; }};
    if (kind == Kind::Command) {
        rules.longest = longestStepRecording;
        rules.isWanted = [this, box] { return !isRecording(*box); };
    }
    const Recording::Context context{m_loop, m_boxes, m_timeline, m_files, m_transcoder};
    const auto capture = std::make_shared<Capture>(box, stepId, kind, context, std::move(rules));
    capture->recording.setPaused(isPaused(*box).valueOr(false));
    if (kind == Kind::Own)
        stopOnceForgotten(*capture);
    return m_captures.emplace(box->id, capture)->second;
}

void StepCapture::stopOnceForgotten(Capture &capture)
{
    const Millis left = capture.box->lastUsedAt + forgottenAfter - m_loop.clock().now();
    capture.timer = m_loop.after(std::max<Millis>(left, 1min), [this, &capture, box = capture.box] {
        const bool isHeld =
            box->takeover || box->agentCalls > 0 || !box->activities.empty() || m_screens.viewerCount(*box) > 0;
        if (isHeld || m_loop.clock().now() < box->lastUsedAt + forgottenAfter)
            stopOnceForgotten(capture);
        else
            stopRecording(box, logFailure<Step>);
    });
}

void StepCapture::noteLook(const CapturePtr &capture, const std::function<void()> &ready)
{
    const Result<Channel *> screend = capture->box->screenOn ? m_boxes.screend(*capture->box) : Error();
    if (!screend)
        return ready();
    (*screend)->call(screend::BeginStep{capture->stepId}, beginDeadline, [ready](const Result<Empty> &) { ready(); });
    capture->recording.roll(false);
}

void StepCapture::begin(const BoxPtr &box, const std::string &stepId, const std::function<void()> &ready)
{
    noteLook(open(box, stepId, Kind::Command), ready);
}

void StepCapture::beginTakeover(const BoxPtr &box, const std::string &stepId)
{
    m_screens.releaseInput(box);
    noteLook(open(box, stepId, Kind::Takeover), [] {});
}

// A step may begin before its screen does, and may outlast it.
void StepCapture::followScreen(const Box &box)
{
    for (const CapturePtr &capture : capturesOf(box)) {
        if (capture->phase == Capture::Taken || std::exchange(capture->screenWasOn, box.screenOn) == box.screenOn)
            continue;
        if (box.screenOn)
            capture->recording.roll(false);
        else if (requireRunning(box))
            m_timeline.noteLoss(box, capture->stepId, Screens::crashNotice);
    }
}

void StepCapture::end(const BoxPtr &box, const std::string &stepId)
{
    for (const CapturePtr &capture : capturesOf(*box)) {
        if (capture->stepId != stepId || capture->phase != Capture::Running)
            continue;
        capture->phase = Capture::Settling;
        capture->timer = m_loop.after(settleTime, [this, weak = std::weak_ptr(capture)] { take(weak.lock()); });
        if (capture->kind != Kind::Takeover)
            continue;
        m_screens.releaseInput(box);
        for (const CapturePtr &other : capturesOf(*box)) {
            if (other != capture)
                other->recording.setPaused(false);
        }
    }
}

void StepCapture::hurry(const BoxPtr &box)
{
    for (const CapturePtr &capture : capturesOf(*box)) {
        if (capture->phase == Capture::Settling)
            take(capture);
    }
}

bool StepCapture::finishEnded()
{
    for (const BoxPtr &box : m_boxes.notStopped())
        hurry(box);
    return std::none_of(m_captures.begin(), m_captures.end(),
                        [](const auto &entry) { return entry.second->phase == Capture::Taken; });
}

void StepCapture::endAll(const BoxPtr &box)
{
    if (isRecording(*box))
        stopRecording(box, [](const Result<Step> &) {});
    for (const CapturePtr &capture : capturesOf(*box))
        take(capture);
}

void StepCapture::settle(const BoxPtr &box, const std::function<void()> &done)
{
    const auto waiting = std::make_shared<Registration>(m_guard(done));
    for (const CapturePtr &capture : capturesOf(*box))
        capture->waiting.push_back(waiting);
    endAll(box);
}

void StepCapture::take(const CapturePtr &capture)
{
    if (std::exchange(capture->phase, Capture::Taken) == Capture::Taken)
        return;
    capture->timer.reset();
    // The capture is complete when both its picture and its recording have let go of this.
    const auto inProgress = std::make_shared<Registration>(m_guard([this, id = capture->box->id, key = capture.get()] {
        for (auto [entry, last] = m_captures.equal_range(id); entry != last; ++entry) {
            if (entry->second.get() == key)
                return (void)m_captures.extract(entry);
        }
    }));
    const BoxPtr box = capture->box;
    const auto kept = [this, box, stepId = capture->stepId, inProgress](const Result<Media> &media) {
        if (!media && requireRunning(*box))
            m_timeline.noteLoss(*box, stepId, "The screenshot was not kept. " + media.error().message);
    };
    const Result<Channel *> screend = box->screenOn ? m_boxes.screend(*box) : Error();
    if (screend) {
        (*screend)->call(screend::EndStep{capture->stepId, capture->recording.sawChange()}, pictureDeadline,
                         [this, box, stepId = capture->stepId, kept](Result<screend::Picture> picture) {
                             if (picture && !picture->taken)
                                 return;
                             Screenshot screenshot =
                                 TRY_ASYNC(kept, screenshotFrom(TRY_ASYNC(kept, std::move(picture))));
                             m_screens.keep(box, stepId, std::move(screenshot), kept);
                         });
    }
    capture->recording.finish([inProgress] {});
}

// What the person hides must not show in the recording of a command that is still running, or in the agent's own.
Result<void> StepCapture::setPaused(const BoxPtr &box, bool paused)
{
    if (!findOpen(*box, Kind::Takeover))
        return noTakeover(*box);
    for (const CapturePtr &capture : capturesOf(*box))
        capture->recording.setPaused(paused);
    return {};
}

Result<bool> StepCapture::isPaused(const Box &box) const
{
    const CapturePtr takeover = findOpen(box, Kind::Takeover);
    return takeover ? Result<bool>(takeover->recording.isPaused()) : noTakeover(box);
}

void StepCapture::startRecording(const BoxPtr &box, Step step, const Done<void> &done)
{
    step.summary = ownRecording;
    m_screens.whenOn(box, [this, box, step = std::move(step), done](const Result<Channel *> &screend) {
        TRY_ASYNC(done, screend);
        TRY_ASYNC(done, requireControl(*box, step.actor));
        if (isRecording(*box))
            return done(Error{ErrorCode::Conflict, "This box's screen is already being recorded.",
                              R"(End that recording with record: "stop".)"});
        noteLook(open(box, TRY_ASYNC(done, m_timeline.add(*box, step)).id, Kind::Own), [done] { done({}); });
    });
}

void StepCapture::stopRecording(const BoxPtr &box, const Done<Step> &done)
{
    const CapturePtr capture = findOpen(*box, Kind::Own);
    if (!capture)
        return done(Error{ErrorCode::Conflict, "This box's screen is not being recorded.",
                          R"(Begin with record: "start". A recording that was stopped for you is in sandbox_media.)"});
    capture->waiting.push_back(
        std::make_shared<Registration>(m_guard([this, id = capture->stepId, done] { done(m_timeline.step(id)); })));
    take(capture);
    if (Result<Step> step = m_timeline.step(capture->stepId)) {
        step->ok = true;
        step->media.clear();
        m_timeline.finish(*box, step.take());
    }
}

bool StepCapture::isRecording(const Box &box) const
{
    return bool(findOpen(box, Kind::Own));
}

std::vector<StepCapture::CapturePtr> StepCapture::capturesOf(const Box &box) const
{
    std::vector<CapturePtr> captures;
    for (auto [entry, last] = m_captures.equal_range(box.id); entry != last; ++entry)
        captures.push_back(entry->second);
    return captures;
}

StepCapture::CapturePtr StepCapture::findOpen(const Box &box, Kind kind) const
{
    for (const CapturePtr &capture : capturesOf(box)) {
        if (capture->kind == kind && capture->phase == Capture::Running)
            return capture;
    }
    return nullptr;
}

} // namespace vitrine
