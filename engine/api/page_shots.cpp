#include "api/page_shots.h"

#include "core/text.h"
#include "screen/browser/page_shot.h"

namespace vitrine {

namespace {

void keepPage(Services &services, const Call &call, const BoxPtr &box, const Step &step, PageShot shot,
              const ShotDone &done)
{
    ShotResult result;
    result.pageErrors = std::move(shot.pageErrors);
    result.warnings = std::move(shot.warnings);
    services.transcoder.screenshotOf(shot.png, [&services, call, box, step, result, done](Result<Screenshot> picture) {
        if (!picture && picture.error().code == ErrorCode::InvalidArgument) {
            return done(Error{ErrorCode::Conflict,
                              "The box's browser gave no usable picture. " + picture.error().message,
                              "Try a smaller viewport, or a new box."});
        }
        keepShot(services, call, box, step, TRY_ASYNC(done, std::move(picture)), result, done);
    });
}

} // namespace

void shootInBrowser(Services &services, const Call &call, const BoxPtr &box, const ShotRequest &request, Step step,
                    const ShotDone &done)
{
    const PageOrder order{request.target == ShotTarget::Tab, request.page};
    // The browser gets the address as it is, and the record gets it without any secret.
    services.masking.mask(box, {order.options.url},
                          [&services, call, box, order, step = std::move(step),
                           done](const Result<RecordMasking::Texts> &masked) mutable {
                              step.summary = oneLine(TRY_ASYNC(done, masked).front(), 1000);
                              shootPage(services.boxes, *services.workers, box, order, step.actor, call.cancellation,
                                        [&services, call, box, step, done](Result<PageShot> shot) {
                                            keepPage(services, call, box, step, TRY_ASYNC(done, std::move(shot)), done);
                                        });
                          });
}

} // namespace vitrine
