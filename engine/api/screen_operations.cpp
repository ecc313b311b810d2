// Looking at a box's screen, and the person's control of it.
#include "api/shots.h"

namespace vitrine {

void bindScreenOperations(Binder &bind, Services &services)
{
    bind.later<Illustrated<ShotResult>>(
        operations::shot,
        {"Take a screenshot",
         "Returns a picture of a box's screen, one window (with the list of windows) or a web page, and adds it to the "
         "steps that the person sees. Steps that change the screen are recorded without it."},
        [&](const Call &call, const ShotRequest &request, const Done<Illustrated<ShotResult>> &done) {
            shoot(services, call, request, done);
        });

    bind.now(operations::media,
             {"List pictures and recordings",
              "Lists the steps of a box, also a stopped one, that kept media, newest first.", Description::Reads,
              Description::RecordsOnly},
             [&](const Call &, const MediaRequest &request) -> Result<MediaPage> {
                 TRY(services.boxes.find(request.id));
                 StepPage page = TRY(services.timeline.page(request.id, request.cursor, request.limit, true));
                 return MediaPage{{}, std::move(page.steps), std::move(page.nextCursor)};
             });

    bind.now(operations::takeoverRecording,
             {"Check a takeover's recording", "Says whether it is paused.", Description::Reads},
             [&](const Call &, const BoxRequest &request) -> Result<RecordingState> {
                 return RecordingState{TRY(services.capture.isPaused(*TRY(services.boxes.findRunning(request.id))))};
             });

    bind.now(operations::pauseRecording,
             {"Pause a takeover's recording",
              "While it is paused, nothing records the box's screen. Handing back ends the pause."},
             [&](const Call &, const PauseRequest &request) -> Result<RecordingState> {
                 TRY(services.capture.setPaused(TRY(services.boxes.findRunning(request.id)), request.paused));
                 return RecordingState{request.paused};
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
}

} // namespace vitrine
