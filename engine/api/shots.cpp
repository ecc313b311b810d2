#include "api/shots.h"

#include "api/page_shots.h"
#include "core/text.h"

namespace vitrine {
namespace {

Step shotStep(const Call &call, const ShotRequest &request, const char *plainNote)
{
    return {.kind = StepKind::Shot,
            .actor = requesterOf(call).actor,
            .note = request.note.empty() ? plainNote : request.note};
}

void illustrate(Services &services, std::string png, ShotResult result, std::string clickAdvice, const ShotDone &done)
{
    services.transcoder.fitForModel(std::move(png), [result = std::move(result), advice = std::move(clickAdvice),
                                                     done](Result<ModelPicture> fitted) mutable {
        ModelPicture shown = TRY_ASYNC(done, std::move(fitted));
        if (shown.width != result.width || shown.height != result.height) {
            result.imageWidth = shown.width;
            result.imageHeight = shown.height;
            result.scaleNote = concat("The image is scaled down to ", shown.width, " x ", shown.height, " from ",
                                      result.width, " x ", result.height, ", which url has.", advice);
        }
        done(Illustrated<ShotResult>{std::move(result), {{shown.mimeType, std::move(shown.bytes)}}});
    });
}

void shootScreen(Services &services, const Call &call, const BoxPtr &box, const ShotRequest &request,
                 const ShotDone &done)
{
    const bool ofWindow = request.target == ShotTarget::Window;
    if (ofWindow && !box->screenOn)
        return done(screend::noWindow());
    const auto seen = [&services, call, box, step = shotStep(call, request, "Took a screenshot"), ofWindow,
                       done](Result<ScreenView> looked) {
        ScreenView view = TRY_ASYNC(done, std::move(looked));
        ShotResult result;
        result.windows = std::move(view.windowList);
        if (ofWindow)
            result.origin = view.origin;
        keepShot(
            services, call, box, step, std::move(view.screenshot), std::move(result), done,
            concat(" Clicks use the full size: multiply by width / imageWidth", ofWindow ? ", then add origin." : "."));
    };
    services.screens.look(box, seen, ofWindow ? std::optional(request.window) : std::nullopt);
}

// A recording that was paused, or that outlasted its recorder, has several parts. The result names the last.
Result<ShotResult> stoppedRecording(const Step &step)
{
    if (step.media.empty() || step.media.back().kind != MediaKind::Recording)
        return Error{ErrorCode::Unavailable, concat("Nothing was recorded. ", step.lost), "Start a new recording."};
    const Media &video = step.media.back();
    ShotResult result;
    result.url = video.url;
    result.width = video.width;
    result.height = video.height;
    result.recording = false;
    result.durationSec = video.durationSec;
    result.lost = step.lost;
    return result;
}

void record(Services &services, const Call &call, const BoxPtr &box, const ShotRequest &request, const ShotDone &done)
{
    if (request.target != ShotTarget::Screen)
        return done(invalidArgument("Only the screen can be recorded.", R"(Leave "target" out.)"));
    if (request.record == RecordAction::Stop) {
        return services.capture.stopRecording(box, [done](const Result<Step> &step) {
            done(Illustrated<ShotResult>{TRY_ASYNC(done, stoppedRecording(TRY_ASYNC(done, step)))});
        });
    }
    services.capture.startRecording(box, shotStep(call, request, "Recorded the screen"),
                                    [box, done](const Result<void> &started) {
                                        TRY_ASYNC(done, started);
                                        ShotResult result;
                                        result.width = box->screen.width;
                                        result.height = box->screen.height;
                                        result.recording = true;
                                        done(Illustrated<ShotResult>{result});
                                    });
}

} // namespace

void shoot(Services &services, const Call &call, const ShotRequest &request, const ShotDone &done)
{
    const BoxPtr box = TRY_ASYNC(done, services.boxes.findRunning(request.id));
    if (!request.window.empty() && request.target != ShotTarget::Window)
        return done(invalidArgument(R"("window" goes with the target "window".)", R"(Add target: "window".)"));
    if (request.record)
        return record(services, call, box, request, done);
    if (request.target == ShotTarget::Url || request.target == ShotTarget::Tab)
        return shootInBrowser(services, call, box, request, shotStep(call, request, "Took a picture of a page"), done);
    if (request.page != PageOptions())
        return done(
            invalidArgument(R"(The arguments about a page go with the targets "url" and "tab".)",
                            R"(Set "target", or leave out url, width, height, fullPage, waitFor and stableMs.)"));
    shootScreen(services, call, box, request, done);
}

void keepShot(Services &services, const Call &call, const BoxPtr &box, Step step, Screenshot screenshot,
              ShotResult result, const ShotDone &done, std::string clickAdvice)
{
    step.ok = true;
    const std::string stepId = TRY_ASYNC(done, services.timeline.add(*box, std::move(step))).id;
    std::string forModel = call.overMcp ? screenshot.png : std::string();
    services.screens.keep(box, stepId, std::move(screenshot),
                          [&services, png = std::move(forModel), result = std::move(result),
                           advice = std::move(clickAdvice), done](const Result<Media> &kept) mutable {
                              const Media media = TRY_ASYNC(done, kept);
                              result.url = media.url;
                              result.width = media.width;
                              result.height = media.height;
                              if (png.empty())
                                  return done(Illustrated<ShotResult>{std::move(result)});
                              illustrate(services, std::move(png), std::move(result), std::move(advice), done);
                          });
}

} // namespace vitrine
