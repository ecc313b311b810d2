// What an agent asks of the person, and what the person sends back: reviews, takeovers, reports and notes.
#include "api/binder.h"
#include "core/text.h"
#include "store/review_table.h"

namespace vitrine {
namespace {

using Refs = std::vector<AttachmentRef>;

// Labels go into the records like any other words of the person's.
void checkAndMask(Services &services, const BoxPtr &box, Refs attachments, const Done<Refs> &done)
{
    TRY_ASYNC(done, checkAttachments(attachments));
    RecordMasking::Texts labels;
    for (const AttachmentRef &attachment : attachments)
        labels.insert(labels.end(), attachment.labels.begin(), attachment.labels.end());
    if (labels.empty())
        return done(std::move(attachments));
    services.masking.mask(box, std::move(labels), [attachments, done](Result<RecordMasking::Texts> result) mutable {
        const RecordMasking::Texts masked = TRY_ASYNC(done, std::move(result));
        auto next = masked.begin();
        for (AttachmentRef &attachment : attachments) {
            for (std::string &label : attachment.labels)
                label = *next++;
        }
        done(std::move(attachments));
    });
}

void answer(Services &services, const AnswerRequest &request, const Done<Report> &done)
{
    const std::optional<ReviewCard> card = TRY_ASYNC(done, findReview(*services.database, request.reviewId));
    const BoxPtr box = card ? TRY_ASYNC(done, services.boxes.find(card->boxId)) : nullptr;
    checkAndMask(services, box, request.attachments,
                 [&services, masked = request, done](Result<Refs> attachments) mutable {
                     masked.attachments = TRY_ASYNC(done, std::move(attachments));
                     done(services.reviews.answer(masked));
                 });
}

void leaveNote(Services &services, const NoteRequest &request, const Done<Step> &done)
{
    if (trimmed(request.message).empty() && request.attachments.empty())
        return done(
            invalidArgument(R"(A note needs a "message" or "attachments".)", "Say what the agent should know."));
    const BoxPtr box = TRY_ASYNC(done, services.boxes.findRunning(request.id));
    checkAndMask(
        services, box, request.attachments,
        [&timeline = services.timeline, box, message = request.message, done](const Result<Refs> &attachments) {
            const auto tell = [&](const Step &step) { return timeline.tellAgent(*box, {.message = message}, step.id); };
            done(timeline.addFromPerson(*box, {.kind = StepKind::Note, .note = "Left a note", .summary = message},
                                        TRY_ASYNC(done, attachments), tell));
        });
}

void bindAgentSide(Binder &bind, Services &services)
{
    bind.later(
        operations::review,
        {"Ask for a review",
         "Lets the person try the box's screen or web page, and waits for their answer. Leave the app running. "
         "If the outcome is waiting, call again with the reviewId. Read the report and its pictures before you go on.",
         Description::Adds, Description::RecordsOnly},
        [&](const Call &call, const ReviewRequest &request, const Done<ReviewResult> &done) {
            services.reviews.request(request, requesterOf(call).actor, call.cancellation, done);
        });

    bind.later(operations::takeover,
               {"Ask for a takeover",
                "Asks the person to do something on the box's screen, such as signing in, and waits for the hand-back. "
                "If the outcome is waiting, call again with the takeoverId.",
                Description::Adds, Description::RecordsOnly},
               [&](const Call &call, const AskTakeoverRequest &request, const Done<TakeoverResult> &done) {
                   services.takeoverRequests.ask(request, requesterOf(call).actor, call.cancellation, done);
               });

    bind.now(operations::report, {"Read a report", "Gives the person's answer to a review again.", Description::Reads},
             [&](const Call &call, const ReportRequest &request) {
                 return services.reviews.report(request.reportId, requesterOf(call).actor);
             });
}

} // namespace

void bindReviewOperations(Binder &bind, Services &services)
{
    bindAgentSide(bind, services);

    bind.now(operations::reviews,
             {"List reviews", "Lists the reviews that wait for the person, newest first.", Description::Reads},
             [&](const Call &, const ReviewListRequest &request) { return services.reviews.list(request.all); });

    bind.later(operations::attach,
               {"Upload an attachment",
                "The body is a picture (PNG, JPEG, GIF or WebP) or a recording (MP4 or WebM), streamed. Name its id in "
                "a report or a note.",
                Description::Adds, Description::RecordsOnly},
               [&](const Call &call, const BoxRequest &request, const Done<HumanAttachment> &done) {
                   TRY_ASYNC(done, services.boxes.findRunning(request.id));
                   services.attachments.upload(request.id, call.upload, call.uploadBytes, done);
               });

    bind.later(
        operations::answer,
        {"Answer a review", "Sends the verdict to the agent, and hands the box back if it was taken over."},
        [&](const Call &, const AnswerRequest &request, const Done<Report> &done) { answer(services, request, done); });

    bind.later(
        operations::note, {"Leave a note", "It reaches the agent once, as fromHuman in its next result for this box."},
        [&](const Call &, const NoteRequest &request, const Done<Step> &done) { leaveNote(services, request, done); });
}

} // namespace vitrine
