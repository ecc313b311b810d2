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

EnumNames enumNames(TakeoverOutcome)
{
    static constexpr std::string_view names[] = {"waiting", "handed_back", "declined", "expired", "closed"};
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
    f.add("open", open, "box shows them the box's screen, web a page that the box serves.");
    f.add("port", port, "For web: where the page is served.").range(1, 65535);
    f.add("path", path, "For web: the page. Default /.").maxBytes(4096).omitEmpty();
    f.add("waitSec", waitSec, "How long to wait for the answer; 0 returns at once.").range(0, 1800);
    f.add("reviewId", reviewId, "Go on waiting for this review instead of asking again.").omitEmpty();
}

void ReviewResult::describe(Fields &f)
{
    f.add("reviewId", reviewId);
    f.add("outcome", outcome);
    f.add("report", report);
    f.add("url", url).omitEmpty();
    f.add("hint", hint).omitEmpty();
    CarriesNotes::describe(f);
}

void NetworkSummary::describe(Fields &f)
{
    f.add("connections", connections);
    f.add("refused", refused);
    f.add("bytesSent", bytesSent);
    f.add("bytesReceived", bytesReceived);
    f.add("destinations", destinations);
    f.add("reachedNames", reachedNames);
    f.add("refusedNames", refusedNames);
}

void Observed::describe(Fields &f)
{
    f.add("changes", changes, "How /work differed from what was synced when the agent asked.");
    f.add("tests", tests, "The last command that was compared with the baseline.");
    f.add("recordings", recordings, "Since the box's previous review, newest first.");
    f.add("network", network);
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
    f.add("observed", observed);
    f.add("url", url).omitEmpty();
}

void ReviewListRequest::describe(Fields &f)
{
    f.add("all", all, "Also list the reviews that are answered or closed.").omitEmpty();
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
    f.add("attachments", attachments, "Uploaded pictures and recordings.").omitEmpty();
}

void ReportRequest::describe(Fields &f)
{
    f.add("reportId", reportId, "From the result of sandbox_review.").required();
}

void AskTakeoverRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("note", note, "What the person should do.").maxBytes(maxTextBytes).omitEmpty();
    f.add("waitSec", waitSec, "How long to wait; 0 returns at once.").range(0, 1800);
    f.add("takeoverId", takeoverId, "Go on waiting instead of asking again.").omitEmpty();
}

void TakeoverResult::describe(Fields &f)
{
    f.add("takeoverId", takeoverId);
    f.add("outcome", outcome);
    f.add("message", message).omitEmpty();
    f.add("takeoverUrl", takeoverUrl).omitEmpty();
    f.add("hint", hint).omitEmpty();
    CarriesNotes::describe(f);
}

} // namespace vitrine
