// Reviews, reports and the person's notes.
#include "api/binder.h"

namespace vitrine {

void bindReviewOperations(Binder &bind, Services &services)
{
    bind.later(
        operations::review,
        {"Ask for a review",
         "Hands the box to the person to try what is on its screen, and waits for their answer. Leave the app running. "
         "If the outcome is waiting, call again with the reviewId. Read the report's message before you go on."},
        [&](const Call &call, const ReviewRequest &request, const Done<ReviewResult> &done) {
            services.reviews.request(request, requesterOf(call).actor, call.cancellation, done);
        });

    bind.now(operations::report, {"Read a report", "Gives the person's answer to a review again.", Description::Reads},
             [&](const Call &, const ReportRequest &request) { return services.reviews.report(request.reportId); });

    bind.now(operations::reviews,
             {"List reviews", "Lists the reviews that wait for the person, newest first.", Description::Reads},
             [&](const Call &, const ReviewListRequest &request) { return services.reviews.list(request.all); });

    bind.now(
        operations::answer,
        {"Answer a review", "Sends the verdict to the waiting agent, and hands the box back if it was taken over."},
        [&](const Call &, const AnswerRequest &request) { return services.reviews.answer(request); });

    bind.now(operations::note,
             {"Leave a note", "The message reaches the agent once, as fromHuman in its next result for this box."},
             [&](const Call &, const NoteRequest &request) -> Result<Step> {
                 const BoxPtr box = TRY(services.boxes.findRunning(request.id));
                 TRY(services.timeline.tellAgent(*box, request.message));
                 return services.timeline.add(*box, {.kind = StepKind::Note,
                                                     .actor = Actor::Human,
                                                     .note = "Left a note",
                                                     .summary = request.message,
                                                     .ok = true});
             });
}

} // namespace vitrine
