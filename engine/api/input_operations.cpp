// A box's mouse, keyboard and clipboard.
#include "api/binder.h"
#include "core/text.h"
#include "screen/input_plan.h"

namespace vitrine {
namespace {

// Beyond the longest that an allowed list of actions takes.
constexpr Millis inputDeadline = 10min;

void perform(Services &services, const BoxPtr &box, const InputRequest &request, Actor actor,
             const Done<InputResult> &done)
{
    TRY_ASYNC(done, requireControl(*box, actor));
    const Step step = TRY_ASYNC(done, services.timeline.add(*box, {.kind = StepKind::Input,
                                                                   .actor = actor,
                                                                   .note = request.note,
                                                                   .summary = summaryOf(request.actions, actor)}));
    const auto finish = [&services, box, ended = step, count = int(request.actions.size()),
                         done](const Result<Empty> &sent) mutable {
        ended.ok = bool(sent);
        ended.ms = (services.loop.clock().now() - ended.at).count();
        services.timeline.finish(*box, ended);
        services.capture.end(box, ended.id);
        if (sent)
            return done(InputResult{{}, count, *ended.ms});
        const Result<void> control = requireControl(*box, ended.actor);
        Error error = control ? sent.error() : control.error();
        if (!control && sent.error().code == ErrorCode::Conflict)
            error.message += ' ' + sent.error().message;
        done(error);
    };
    services.capture.begin(box, step.id, [&services, box, actor, actions = request.actions, finish] {
        const Done<Empty> sent = finish;
        TRY_ASYNC(sent, requireControl(*box, actor));
        services.screens.ask(box, screend::SendInput{actions}, sent, inputDeadline);
    });
}

// The takeover is the step, and has the recording. A viewer types each character that RFB has no key for in this way.
void performInTakeover(Services &services, const BoxPtr &box, const InputRequest &request,
                       const Done<InputResult> &done)
{
    const Clock &clock = services.loop.clock();
    const Done<Empty> sent = [&clock, since = clock.now(), count = int(request.actions.size()),
                              done](const Result<Empty> &outcome) {
        TRY_ASYNC(done, outcome);
        done(InputResult{{}, count, (clock.now() - since).count()});
    };
    services.screens.ask(box, screend::SendInput{request.actions}, sent, inputDeadline);
}

} // namespace

void bindInputOperations(Binder &bind, Services &services)
{
    bind.later(
        operations::input,
        {"Click and type",
         "Uses the mouse and keyboard on a box's screen, in the pixels of sandbox_shot's width and height. If one "
         "action is wrong, none runs. The person gets a recording; end with waitMs to include a slow result.",
         Description::Destroys},
        [&](const Call &call, const InputRequest &request, const Done<InputResult> &done) {
            TRY_ASYNC(done, checkActions(request.actions));
            const BoxPtr box = TRY_ASYNC(done, services.boxes.findRunning(request.id));
            const Actor actor = requesterOf(call).actor;
            TRY_ASYNC(done, requireControl(*box, actor));
            if (box->takeover)
                return performInTakeover(services, box, request, done);
            services.screens.ask(box, screend::SendInput{request.actions, true},
                                 [&services, box, request, actor, done](const Result<Empty> &checked) {
                                     TRY_ASYNC(done, checked);
                                     perform(services, box, request, actor, done);
                                 });
        });

    bind.later(operations::readClipboard,
               {"Read a box's clipboard", "The text that was last copied on the box's screen.", Description::Reads},
               [&](const Call &, const BoxRequest &request, const Done<ClipboardText> &done) {
                   const BoxPtr box = TRY_ASYNC(done, services.boxes.findRunning(request.id));
                   if (!box->screenOn)
                       return done(ClipboardText());
                   services.screens.ask(box, screend::ReadClipboard(), done);
               });

    bind.later(operations::setClipboard,
               {"Set a box's clipboard", "Offers the text to the box's programs, for pasting. It is stored nowhere."},
               [&](const Call &, const SetClipboardRequest &request, const Done<Empty> &done) {
                   services.screens.ask(TRY_ASYNC(done, services.boxes.findRunning(request.id)),
                                        screend::SetClipboard{{request.text}}, done);
               });
}

} // namespace vitrine
