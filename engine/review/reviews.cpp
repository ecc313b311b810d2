#include "review/reviews.h"

#include "core/ids.h"
#include "core/log.h"
#include "core/text.h"
#include "store/database.h"
#include "store/review_table.h"
#include "store/step_table.h"

namespace vitrine {
namespace {

Error nothingOnScreen()
{
    return {ErrorCode::NothingOnScreen,
            "There is no window on the box's screen, so the person would have nothing to try.",
            "Start the app on the box's display with background: true, wait for its window, and ask again."};
}

Error noSuchReview(const std::string &reviewId)
{
    return {ErrorCode::NotFound, concat("There is no review ", inQuotes(reviewId), " here."),
            "Use a reviewId that asking for a review returned."};
}

} // namespace

Reviews::Reviews(EventLoop &loop, Database &database, LifeCycle &lifeCycle, Boxes &boxes, Timeline &timeline,
                 Screens &screens, Takeovers &takeovers, const ServedFiles &files)
    : m_loop(loop)
    , m_database(database)
    , m_boxes(boxes)
    , m_timeline(timeline)
    , m_screens(screens)
    , m_takeovers(takeovers)
    , m_files(files)
{
    m_boxEnding = lifeCycle.ending.listen([this](const BoxPtr &box) { logFailure(close(box)); });
}

Result<void> Reviews::restore()
{
    for (const ReviewCard &card : TRY(listReviews(m_database, std::nullopt))) {
        const BoxPtr box = TRY(m_boxes.find(card.boxId));
        announce(box, card);
        if (box->status != BoxState::Ready)
            TRY(close(box));
    }
    return {};
}

void Reviews::request(const ReviewRequest &request, Actor actor, const Cancellation &cancellation,
                      const Done<ReviewResult> &done)
{
    const BoxPtr box = TRY_ASYNC(done, m_boxes.find(request.id));
    const auto waitFor = [this, time = fromSeconds(request.waitSec), cancellation, done](
                             const Result<ReviewCard> &card) { wait(TRY_ASYNC(done, card), time, cancellation, done); };
    if (!request.reviewId.empty()) {
        const ReviewCard card = TRY_ASYNC(done, find(request.reviewId));
        return card.boxId == box->id ? waitFor(card) : done(noSuchReview(request.reviewId));
    }
    if (trimmed(request.what).empty())
        return done(invalidArgument(R"("what" is required.)",
                                    R"(Say what the person should try, or give a "reviewId" to go on waiting.)"));
    if (request.open != ReviewOpens::Box)
        return done(invalidArgument(R"(open: "web" is not available.)",
                                    R"(Open the page in Chromium in the box, and use open: "box".)"));
    TRY_ASYNC(done, requireRunning(*box));
    if (box->review && box->review->what == request.what)
        return waitFor(find(box->review->reviewId));
    open(box, request, actor, waitFor);
}

void Reviews::open(const BoxPtr &box, const ReviewRequest &request, Actor actor, const Done<ReviewCard> &done)
{
    if (!box->screenOn)
        return done(nothingOnScreen());
    m_screens.look(box, [this, box, request, actor, done](Result<ScreenView> seen) {
        ScreenView view = TRY_ASYNC(done, std::move(seen));
        if (view.windows <= 0)
            return done(nothingOnScreen());
        const Step step = TRY_ASYNC(done, m_timeline.add(*box, {.kind = StepKind::Review,
                                                                .actor = actor,
                                                                .note = "Asked for a review",
                                                                .summary = request.what,
                                                                .ok = true}));
        m_screens.keep(box, step.id, std::move(view.screenshot),
                       [this, box, request, done](const Result<Media> &picture) {
                           done(post(box, request, TRY_ASYNC(done, picture)));
                       });
    });
}

Result<ReviewCard> Reviews::post(const BoxPtr &box, const ReviewRequest &request, const Media &picture)
{
    TRY(requireRunning(*box));
    TRY(close(box));
    ReviewCard card{newId("review"),        box->id, box->name, m_loop.clock().now(), request.what, request.open,
                    ReviewOutcome::Waiting, picture};
    TRY(saveReview(m_database, card));
    announce(box, card);
    return card;
}

void Reviews::wait(const ReviewCard &card, Millis time, const Cancellation &cancellation,
                   const Done<ReviewResult> &done)
{
    if (card.outcome != ReviewOutcome::Waiting || time == 0ms || cancellation.isCancelled())
        return done(resultOf(card));
    const std::uint64_t key = ++m_lastWaiter;
    const auto finish = [this, key, done](const ReviewCard &current) {
        const auto ended = m_waiters.extract(key);
        done(resultOf(current));
    };
    const auto giveUp = [finish, card] { finish(card); };
    m_waiters[key] = {changed.listen([finish, id = card.reviewId](const ReviewCard &current) {
                          if (current.reviewId == id)
                              finish(current);
                      }),
                      m_loop.after(time, giveUp), cancellation.whenCancelled(giveUp)};
}

Result<ReviewResult> Reviews::resultOf(const ReviewCard &card) const
{
    ReviewResult result{{}, card.reviewId, card.outcome};
    if (!card.reportId.empty())
        result.report = TRY(report(card.reportId));
    if (card.outcome == ReviewOutcome::Waiting)
        result.hint = "The person has not answered yet. Leave the box running, and call again with this reviewId.";
    if (card.outcome == ReviewOutcome::Closed)
        result.hint = "It was closed without an answer: the box ended, or a newer review took its place.";
    return result;
}

Result<Report> Reviews::answer(const AnswerRequest &request)
{
    ReviewCard card = TRY(find(request.reviewId));
    if (card.outcome != ReviewOutcome::Waiting) {
        return Error{ErrorCode::Conflict,
                     card.outcome == ReviewOutcome::Closed ? "This review was closed."
                                                           : "This review has already been answered.",
                     "To tell the agent more, leave a note on its box."};
    }
    const bool approved = request.verdict == Verdict::Approved;
    const BoxPtr box = TRY(m_boxes.find(card.boxId));
    const Report report{newId("report"),      card.reviewId,   card.boxId,
                        m_loop.clock().now(), request.verdict, request.message};
    card.outcome = approved ? ReviewOutcome::Approved : ReviewOutcome::ChangesRequested;
    card.reportId = report.reportId;
    TRY(m_database.transaction([&]() -> Result<void> {
        TRY(insertReport(m_database, report));
        return saveReview(m_database, card);
    }));
    // Before the agent hears, so that its next command is not refused.
    logFailure(m_takeovers.handBack(box, {}));
    logFailure(m_timeline.add(*box, {.kind = StepKind::Report,
                                     .actor = Actor::Human,
                                     .note = approved ? "Approved" : "Requested changes",
                                     .summary = request.message,
                                     .ok = true}));
    announce(box, card);
    return report;
}

Result<void> Reviews::close(const BoxPtr &box)
{
    if (!box->review)
        return {};
    ReviewCard card = TRY(find(box->review->reviewId));
    card.outcome = ReviewOutcome::Closed;
    Result<void> saved = saveReview(m_database, card);
    announce(box, card);
    return saved;
}

void Reviews::announce(const BoxPtr &box, const ReviewCard &card)
{
    const bool waits = card.outcome == ReviewOutcome::Waiting;
    box->review = waits ? std::optional(PendingReview{card.reviewId, card.at, card.what}) : std::nullopt;
    m_boxes.changed.notify(*box);
    changed.notify(card);
}

Result<Report> Reviews::report(const std::string &reportId) const
{
    if (std::optional<Report> report = TRY(findReport(m_database, reportId)))
        return std::move(*report);
    return Error{ErrorCode::NotFound, concat("There is no report ", inQuotes(reportId), "."),
                 "Use the reportId in an answered review's result."};
}

Result<ReviewList> Reviews::list(bool withEnded) const
{
    const Timestamp since = m_loop.clock().now() - Boxes::stoppedAreListedFor;
    ReviewList list;
    for (ReviewCard &card : TRY(listReviews(m_database, withEnded ? std::optional(since) : std::nullopt)))
        list.reviews.push_back(TRY(withPicture(std::move(card))));
    return list;
}

Result<ReviewCard> Reviews::find(const std::string &reviewId) const
{
    if (std::optional<ReviewCard> card = TRY(findReview(m_database, reviewId)))
        return withPicture(std::move(*card));
    return noSuchReview(reviewId);
}

Result<ReviewCard> Reviews::withPicture(ReviewCard card) const
{
    if (card.picture)
        card.picture = TRY(findMedia(m_database, card.picture->id));
    if (card.picture)
        card.picture = m_files.withUrls(*card.picture);
    return card;
}

} // namespace vitrine
