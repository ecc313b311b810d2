// Freezing and waking boxes, and the agents' presence.
#include "api/binder.h"
#include "core/text.h"

namespace vitrine {
namespace {

constexpr std::size_t statusLineCharacters = 200;

void freeze(Services &services, const BoxPtr &box, const Done<BoxSummary> &done)
{
    TRY_ASYNC(done, services.idle.requireFreezable(*box));
    // The picture of the last step, taken later, would wake the box.
    services.capture.settle(box, [&services, box, done] {
        services.idle.freezeNow(box, [&services, box, done](const Result<void> &frozen) {
            TRY_ASYNC(done, frozen);
            done(services.boxes.summary(*box));
        });
    });
}

} // namespace

void bindLifeCycleOperations(Binder &bind, Services &services)
{
    bind.now(operations::say,
             {"Set the status line", "Sets the line that the person sees on the box's card, until you change it."},
             [&](const Call &, const SayRequest &request) -> Result<SayResult> {
                 const BoxPtr box = TRY(services.boxes.findRunning(request.id));
                 box->statusLine = oneLine(request.text, statusLineCharacters);
                 TRY(services.boxes.save(box));
                 return SayResult{{}, box->statusLine};
             });

    bind.later(operations::freeze,
               {"Freeze a box",
                "Pauses the box and its screen, background jobs included, until it is next used. Refused while a "
                "command, a recording or the person holds it.",
                Description::Adds, Description::RecordsOnly},
               [&](const Call &, const BoxRequest &request, const Done<BoxSummary> &done) {
                   freeze(services, TRY_ASYNC(done, services.boxes.find(request.id)), done);
               });

    bind.now(operations::wake,
             {"Wake a box", "Wakes a frozen box, as any use of it does, and starts its idle time anew."},
             [&](const Call &, const BoxRequest &request) -> Result<BoxSummary> {
                 return services.boxes.summary(*TRY(services.boxes.findRunning(request.id)));
             });

    bind.now(
        operations::attend,
        {"Stay present",
         "A stream that carries nothing. When it ends, the agent of the boxes that this session worked in has left.",
         Description::Reads},
        [&](const Call &, const AttendRequest &request) -> Result<Download> {
            return Download{"text/event-stream", std::nullopt, TRY(services.agents.attend(request.session))};
        });
}

} // namespace vitrine
