// Looking at a box's screen, and the person's control of it.
#include "api/binder.h"
#include "api/text_source.h"
#include "protocol/screen_types.h"
#include "resources.h"

namespace vitrine {
namespace {

void shoot(Services &services, const Call &call, const ShotRequest &request, const Done<Illustrated<ShotResult>> &done)
{
    const BoxPtr box = TRY_ASYNC(done, services.boxes.findRunning(request.id));
    services.screens.look(box, [&services, call, box, note = request.note, done](Result<ScreenView> seen) {
        ScreenView view = TRY_ASYNC(done, std::move(seen));
        const Step step =
            TRY_ASYNC(done, services.timeline.add(*box, {.kind = StepKind::Shot,
                                                         .actor = requesterOf(call).actor,
                                                         .note = note.empty() ? "Took a screenshot" : note,
                                                         .ok = true}));
        std::vector<InlineImage> images;
        if (call.overMcp)
            images.push_back({"image/png", view.screenshot.png});
        services.screens.keep(box, step.id, std::move(view.screenshot), [images, done](const Result<Media> &kept) {
            const Media media = TRY_ASYNC(done, kept);
            done(Illustrated<ShotResult>{{{}, media.url, media.width, media.height}, images});
        });
    });
}

} // namespace

void bindScreenOperations(Binder &bind, Services &services)
{
    bind.later<Illustrated<ShotResult>>(
        operations::shot,
        {"Take a screenshot", "Returns a picture of a box's screen, and adds it to the steps that the person sees."},
        [&](const Call &call, const ShotRequest &request, const Done<Illustrated<ShotResult>> &done) {
            shoot(services, call, request, done);
        });

    bind.later(operations::screen,
               {"View a box's screen",
                "The live screen: RFB (VNC) over a WebSocket. It starts the screen if that is off.",
                Description::Reads},
               [&](const Call &, const BoxRequest &request, const Done<WebSocket> &done) {
                   services.screens.openViewer(TRY_ASYNC(done, services.boxes.findRunning(request.id)),
                                               [done](const Result<std::shared_ptr<MessageStream>> &stream) {
                                                   done(WebSocket{TRY_ASYNC(done, stream)});
                                               });
               });

    bind.now(operations::takeControl,
             {"Take over a box",
              "Gives the person the box. The agent's commands get taken_over until it is handed back, until "
              "`until`, or until nobody has viewed the screen for a while. Calling it again extends `until`."},
             [&](const Call &, const TakeControlRequest &request) -> Result<BoxSummary> {
                 const BoxPtr box = TRY(services.boxes.findRunning(request.id));
                 TRY(services.takeovers.take(box, request.reason));
                 return services.boxes.summary(*box);
             });

    bind.now(operations::handBack,
             {"Hand a box back", "Ends a takeover. The message reaches the agent once, as fromHuman."},
             [&](const Call &, const HandBackRequest &request) -> Result<BoxSummary> {
                 const BoxPtr box = TRY(services.boxes.find(request.id));
                 TRY(services.takeovers.handBack(box, request.message));
                 return services.boxes.summary(*box);
             });

    // The same for every id, since it needs no token.
    bind.now(operations::takeoverPage,
             {"The takeover page", "What takeoverUrl opens: how to take a box over.", Description::Reads},
             [](const Call &, const BoxRequest &) -> Result<Download> {
                 return downloadOf("text/html; charset=utf-8", std::string(resource("pages/takeover.html")));
             });
}

} // namespace vitrine
