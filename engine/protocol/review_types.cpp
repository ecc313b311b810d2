#include "protocol/review_types.h"

namespace vitrine {

EnumNames enumNames(ReviewOpens)
{
    static constexpr std::string_view names[] = {"box", "web"};
    return names;
}

EnumNames enumNames(ReviewOutcome)
{
    static constexpr std::string_view names[] = {"waiting", "approved", "changes_requested", "closed"};
    return names;
}

EnumNames enumNames(Verdict)
{
    static constexpr std::string_view names[] = {"approved", "changes_requested"};
    return names;
}

void Report::describe(Fields &f)
{
    f.add("reportId", reportId);
    f.add("reviewId", reviewId);
    f.add("boxId", boxId);
    f.add("at", at);
    f.add("verdict", verdict);
    f.add("message", message);
    f.add("attachments", attachments);
}

void ReviewRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("what", what, "What the person should try, and what they should see.").maxBytes(maxTextBytes).omitEmpty();
    f.add("open", open, "box shows them the box's screen. web is not available.");
    f.add("waitSec", waitSec, "How long to wait for the answer; 0 returns at once.").range(0, 1800);
    f.add("reviewId", reviewId, "Go on waiting for this review instead of asking again.").omitEmpty();
}

void ReviewResult::describe(Fields &f)
{
    f.add("reviewId", reviewId);
    f.add("outcome", outcome);
    f.add("report", report);
    f.add("hint", hint).omitEmpty();
    CarriesNotes::describe(f);
}

void ReviewCard::describe(Fields &f)
{
    f.add("reviewId", reviewId);
    f.add("boxId", boxId);
    f.add("boxName", boxName);
    f.add("at", at);
    f.add("what", what);
    f.add("open", open);
    f.add("outcome", outcome);
    f.add("picture", picture);
    f.add("reportId", reportId).omitEmpty();
}

void ReviewListRequest::describe(Fields &f)
{
    f.add("all", all, "Also list the reviews of the last 7 days that are answered or closed.").omitEmpty();
}

void ReviewList::describe(Fields &f)
{
    f.add("reviews", reviews);
}

void AnswerRequest::describe(Fields &f)
{
    f.add("reviewId", reviewId).required();
    f.add("verdict", verdict, "approved or changes_requested.").required();
    f.add("message", message, "For the agent.").maxBytes(maxTextBytes).omitEmpty();
}

void ReportRequest::describe(Fields &f)
{
    f.add("reportId", reportId, "From the result of sandbox_review.").required();
}

} // namespace vitrine
