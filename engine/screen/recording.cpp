#include "screen/recording.h"

#include "core/files.h"
#include "core/log.h"
#include "core/text.h"

namespace vitrine {
namespace {

constexpr int maxRestarts = 3;
constexpr int maxVideoMib = 512;
// For the frames that a recorder has yet to encode when its step ends.
constexpr Millis drainDeadline = 30s;

void store(const Recording::Context &context, const BoxPtr &box, const std::string &stepId, const std::string &path,
           const Result<Transcoded> &video, const std::function<void()> &done)
{
    if (!video) {
        unlink(path.c_str());
        return done();
    }
    context.files.keepRecording(
        path, video->picture, video->durationSec, [context, box, stepId, done](const Result<Media> &kept) {
            const Result<Media> attached = kept ? context.timeline.attach(box, stepId, *kept) : kept;
            if (kept && !attached)
                context.files.remove(*kept);
            if (!attached)
                context.timeline.noteLoss(*box, stepId, "The recording was not kept. " + attached.error().message);
            done();
        });
}

// Whole fragments are all that a recorder writes, so its file plays up to where it died.
void storeRemains(const Recording::Context &context, const BoxPtr &box, const std::string &stepId,
                  const std::string &path, const std::function<void()> &done)
{
    context.transcoder.convertFile(path, {.thumbnail = true}, [=](const Result<Transcoded> &video) {
        store(context, box, stepId, path, video, done);
    });
}

} // namespace

Recording::Recording(const Context &context, BoxPtr box, std::string stepId, Rules rules)
    : m_context(context)
    , m_box(std::move(box))
    , m_stepId(std::move(stepId))
    , m_rules(std::move(rules))
{}

void Recording::salvage(const Context &context)
{
    for (const UnfinishedRecording &part : context.files.unfinishedRecordings()) {
        const Result<BoxPtr> box = context.boxes.find(part.boxId);
        if (!box) {
            unlink(part.path.c_str());
            continue;
        }
        context.timeline.noteLoss(**box, part.stepId, "Nothing was recorded while the engine was away.");
        storeRemains(context, *box, part.stepId, part.path, [] {});
    }
}

void Recording::roll(bool fromNow)
{
    const Result<Channel *> screend = m_box->screenOn ? m_context.boxes.screend(*m_box) : Error();
    if (!screend || m_isPaused || m_isOver || m_isEnding)
        return;
    ++m_asked;
    (*screend)->call(screend::FilmStep{m_stepId, fromNow, m_rules.atOnce}, Channel::noDeadline,
                     m_guard([this](Result<screend::Film> film) {
                         --m_asked;
                         startPart(std::move(film));
                         checkFinished();
                     }));
}

// A screen that has died is not this recording's to report.
void Recording::startPart(Result<screend::Film> film)
{
    if (!film && film.error().code == ErrorCode::NoCapacity)
        return giveUp("Nothing was recorded: too many steps ran at once.");
    if (!film || film->attached.fds.empty() || m_isOver)
        return;
    if (!std::exchange(m_sawChange, true)) {
        m_isOver = !m_rules.isWanted();
        if (m_isOver)
            return;
        if (const std::optional<Millis> longest = m_rules.longest) {
            m_cap = m_context.loop.after(*longest, [this, minutes = *longest / 1min] {
                giveUp(concat("Only the first ", minutes, " minutes were recorded."));
            });
        }
    }
    if (const Result<void> started = startRecorder(film->attached.fds[0].get()); !started)
        giveUp("The recorder could not start. " + started.error().message);
}

Result<void> Recording::startRecorder(int patches)
{
    const std::string path = TRY(m_context.files.newRecordingPath(m_box->id, m_stepId));
    const UniqueFd file = TRY(openFile(path, O_WRONLY | O_CREAT | O_EXCL));
    auto recorder = CodecRun::start(m_context.loop, {"record", concat(maxVideoMib)}, patches, file.get(),
                                    [this, path](const Result<Transcoded> &video) { endPart(path, video); });
    if (!recorder) {
        unlink(path.c_str());
        return recorder.error();
    }
    if (m_isEnding)
        (*recorder)->killAfter(m_context.loop, drainDeadline);
    m_recorders[path] = recorder.take();
    return {};
}

void Recording::endPart(const std::string &path, const Result<Transcoded> &video)
{
    const auto stored = m_guard([this, path] {
        m_recorders.erase(path);
        checkFinished();
    });
    if (video) {
        if (!video->cutShort.empty())
            giveUp("The recording stops early. " + video->cutShort);
        return store(m_context, m_box, m_stepId, path, video, stored);
    }
    if (video.error().code != ErrorCode::Unavailable || ++m_restarts > maxRestarts) {
        giveUp("The recording failed. " + video.error().message);
    } else {
        m_context.timeline.noteLoss(*m_box, m_stepId, "A part of the recording is missing. " + video.error().message);
        roll(true);
    }
    storeRemains(m_context, m_box, m_stepId, path, stored);
}

void Recording::setPaused(bool paused)
{
    if (std::exchange(m_isPaused, paused) == paused)
        return;
    if (paused)
        cut();
    else
        roll(true);
}

void Recording::cut()
{
    if (const Result<Channel *> screend = m_box->screenOn ? m_context.boxes.screend(*m_box) : Error())
        (*screend)->notify(screend::CutFilm{m_stepId});
}

void Recording::giveUp(std::string_view why)
{
    m_isOver = true;
    m_cap.reset();
    cut();
    m_context.timeline.noteLoss(*m_box, m_stepId, why);
}

void Recording::finish(std::function<void()> done)
{
    m_isEnding = true;
    m_finished = std::move(done);
    for (const auto &[path, recorder] : m_recorders)
        recorder->killAfter(m_context.loop, drainDeadline);
    // A screen that never answers must not keep its box from stopping.
    m_cap = m_context.loop.after(drainDeadline, [this] {
        m_isOver = true;
        m_asked = 0;
        checkFinished();
    });
    checkFinished();
}

void Recording::checkFinished()
{
    if (m_finished && m_asked <= 0 && m_recorders.empty())
        m_context.loop.post(std::exchange(m_finished, nullptr));
}

} // namespace vitrine
