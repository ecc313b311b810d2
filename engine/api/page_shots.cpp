#include "api/page_shots.h"

#include "core/text.h"
#include "screen/browser/page_shot.h"

namespace vitrine {

void shootInBrowser(Services &services, const Call &call, const BoxPtr &box, const ShotRequest &request, Step step,
                    const ShotDone &done)
{
    step.summary = oneLine(request.page.url, 1000);
    const auto taken = [&services, call, box, step, done](Result<PageShot> answer) {
        PageShot shot = TRY_ASYNC(done, std::move(answer));
        ShotResult result;
        result.pageErrors = std::move(shot.pageErrors);
        result.warnings = std::move(shot.warnings);
        services.transcoder.screenshotOf(
            shot.png, [&services, call, box, step, result, done](Result<Screenshot> screenshot) {
                if (!screenshot && screenshot.error().code == ErrorCode::InvalidArgument) {
                    return done(Error{ErrorCode::Conflict,
                                      "The box's browser gave no usable picture. " + screenshot.error().message,
                                      "Try a smaller viewport, or a new box."});
                }
                keepShot(services, call, box, step, TRY_ASYNC(done, std::move(screenshot)), result, done);
            });
    };
    shootPage(services.boxes, *services.workers, box, {request.target == ShotTarget::Tab, request.page}, step.actor,
              call.cancellation, taken);
}

} // namespace vitrine
