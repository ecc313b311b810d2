#include "review/reviews.h"

#include "boxes/service_list.h"
#include "core/ids.h"
#include "core/log.h"
#include "core/text.h"
#include "store/attachment_table.h"
#include "store/review_table.h"
#include "store/step_table.h"

namespace vitrine {
namespace {

constexpr int maxEndedListed = 200;

Error nothingOnScreen()
{
    return {ErrorCode::NothingOnScreen,
            "There is no window on the box's screen, so the person would have nothing to try.",
            "Start the app on the box's display with background: true, wait for its window, and ask again. For a web "
            "page, use open: \"web\"."};
}

Error noSuchReview(const std::string &reviewId)
{
    return {ErrorCode::NotFound, concat("There is no review ", inQuotes(reviewId), " here."),
            "Use a reviewId that asking for a review returned."};
}

} // namespace

Reviews::Reviews(EventLoop &loop, Database &database, LifeCycle &lifeCycle, Boxes &boxes, BoxPorts &ports,
                 Timeline &timeline, Screens &screens, Takeovers &takeovers, Observations &observations,
                 const ServedFiles &files, const Links &links)
    : m_loop(loop)
    , m_database(database)
    , m_boxes(boxes)
    , m_ports(ports)
    , m_timeline(timeline)
    , m_screens(screens)
    , m_takeovers(takeovers)
    , m_observations(observations)
    , m_files(files)
    , m_links(links)
    , m_waits(loop)
{
    m_boxEnding = lifeCycle.ending.listen([this](const BoxPtr &box) { logFailure(close(box)); });
}

Result<void> Reviews::restore()
{
    for (ReviewCard &card : TRY(waitingReviews(m_database))) {
        const BoxPtr box = TRY(m_boxes.find(card.boxId));
        card.url = urlOfStored(card.url, m_boxes.servicesOf(*box));
        announce(box, card);
        if (!requireRunning(*box))
            TRY(close(box));
    }
    return {};
}

void Reviews::request(const ReviewRequest &request, Actor actor, const Cancellation &cancellation,
                      const Done<ReviewResult> &done)
{
    const BoxPtr box = TRY_ASYNC(done, m_boxes.find(request.id));
    const auto waitFor = [this, time = fromSeconds(request.waitSec), actor, cancellation,
                          done](const Result<ReviewCard> &found) {
        const ReviewCard card = TRY_ASYNC(done, found);
        m_waits.add(card.reviewId, card.outcome == ReviewOutcome::Waiting ? time : 0ms, cancellation,
                    [this, id = card.reviewId, actor, cancellation, done] {
                        // A caller that has gone has read nothing.
                        done(resultOf(id, cancellation.isCancelled() ? Actor::Human : actor));
                    });
    };
    if (!request.reviewId.empty()) {
        const ReviewCard card = TRY_ASYNC(done, find(request.reviewId));
        return card.boxId == box->id ? waitFor(card) : done(noSuchReview(request.reviewId));
    }
    if (trimmed(request.what).empty())
        return done(invalidArgument(R"("what" is required.)",
                                    R"(Say what the person should try, or give a "reviewId" to go on waiting.)"));
    TRY_ASYNC(done, requireRunning(*box));
    const std::optional<ReviewPage> page = TRY_ASYNC(done, pageToReview(request, box->services));
    if (box->review && box->review->what == request.what) {
        const ReviewCard card = TRY_ASYNC(done, find(box->review->reviewId));
        if (card.open == request.open && (!page || card.url == urlOf(*page, m_boxes.servicesOf(*box))))
            return waitFor(card);
    }
    const ReviewCard draft{.what = request.what, .open = request.open};
    if (page)
        openPage(box, draft, *page, actor, waitFor);
    else
        open(box, draft, actor, waitFor);
}

void Reviews::open(const BoxPtr &box, const ReviewCard &draft, Actor actor, const Done<ReviewCard> &done)
{
    if (!box->screenOn)
        return done(nothingOnScreen());
    m_screens.look(box, [this, box, draft, actor, done](Result<ScreenView> seen) {
        ScreenView view = TRY_ASYNC(done, std::move(seen));
        if (view.windows <= 0)
            return done(nothingOnScreen());
        record(box, draft, actor, std::move(view), done);
    });
}

void Reviews::openPage(const BoxPtr &box, ReviewCard draft, const ReviewPage &page, Actor actor,
                       const Done<ReviewCard> &done)
{
    m_ports.connect(box, page.port, [this, box, draft, page, actor, done](const Result<UniqueFd> &probe) mutable {
        if (!probe)
            return done(refusalOfPage(probe.error()));
        draft.url = TRY_ASYNC(done, nameOfPort(box->services, page.port)) + page.path;
        TRY_ASYNC(done, m_boxes.save(box));
        if (!box->screenOn)
            return record(box, draft, actor, std::nullopt, done);
        // The agent has usually had the page open there, which makes a picture for the card.
        m_screens.look(box, [this, box, draft, actor, done](Result<ScreenView> seen) {
            record(box, draft, actor, seen && seen->windows > 0 ? std::optional(seen.take()) : std::nullopt, done);
        });
    });
}

void Reviews::record(const BoxPtr &box, ReviewCard draft, Actor actor, std::optional<ScreenView> view,
                     const Done<ReviewCard> &done)
{
    const Step step = TRY_ASYNC(done, m_timeline.add(*box, {.kind = StepKind::Review,
                                                            .actor = actor,
                                                            .note = "Asked for a review",
                                                            .summary = draft.what,
                                                            .ok = true}));
    if (!view)
        return done(post(box, std::move(draft)));
    m_screens.keep(box, step.id, std::move(view->screenshot),
                   [this, box, draft, done](const Result<Media> &picture) mutable {
                       draft.picture = TRY_ASYNC(done, picture);
                       done(post(box, std::move(draft)));
                   });
}

Result<ReviewCard> Reviews::post(const BoxPtr &box, ReviewCard card)
{
    TRY(requireRunning(*box));
    TRY(close(box));
    card.reviewId = newId("review");
    card.boxId = box->id;
    card.at = m_loop.clock().now();
    TRY(saveReview(m_database, card));
    card = TRY(find(card.reviewId));
    announce(box, card);
    // The card does not wait for this.
    m_observations.compare(card, [this, id = card.reviewId](const Result<void> &compared) {
        const Result<ReviewCard> current = compared ? find(id) : compared.error();
        logFailure(current);
        if (current)
            changed.notify(*current);
    });
    return card;
}

Result<ReviewResult> Reviews::resultOf(const std::string &reviewId, Actor reader)
{
    const ReviewCard card = TRY(find(reviewId));
    ReviewResult result{{}, card.reviewId, card.outcome};
    result.url = card.url;
    if (!card.reportId.empty())
        result.report = TRY(report(card.reportId, reader));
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
    card.outcome = approved ? ReviewOutcome::Approved : ReviewOutcome::ChangesRequested;
    card.reportId = newId("report");
    const auto store = [&](const Step &step) -> Result<void> {
        TRY(insertReport(
            m_database,
            {{card.reportId, card.reviewId, card.boxId, step.at, request.verdict, request.message}, step.id}));
        TRY(saveReview(m_database, card));
        const HumanNote note{.message = request.message,
                             .reviewId = card.reviewId,
                             .reportId = card.reportId,
                             .outcome = std::string(nameOf(card.outcome))};
        return m_timeline.tellAgent(*box, note, step.id);
    };
    const Step step{
        .kind = StepKind::Report, .note = approved ? "Approved" : "Requested changes", .summary = request.message};
    TRY(m_timeline.addFromPerson(*box, step, request.attachments, store));
    // Before the agent hears, so that its next command is not refused.
    if (box->takeover)
        logFailure(m_takeovers.handBack(box, {}));
    announce(box, card);
    return report(card.reportId, Actor::Human);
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
    box->review = waits ? std::optional(PendingReview{card.reviewId, card.at, card.what, card.url}) : std::nullopt;
    m_boxes.changed.notify(*box);
    changed.notify(card);
    if (!waits)
        m_waits.answered(card.reviewId);
}

Result<Report> Reviews::report(const std::string &reportId, Actor reader)
{
    std::optional<ReportRow> stored = TRY(findReport(m_database, reportId));
    if (!stored) {
        return Error{ErrorCode::NotFound, concat("There is no report ", inQuotes(reportId), "."),
                     "Use the reportId in an answered review's result."};
    }
    stored->attachments = TRY(attachmentsOfStep(m_database, m_links, stored->stepId));
    if (reader == Actor::Agent)
        m_timeline.markAnswerRead(stored->boxId, stored->reviewId);
    return static_cast<Report &&>(*stored);
}

Result<ReviewList> Reviews::list(bool withEnded) const
{
    ReviewList list;
    for (ReviewCard &card : TRY(withEnded ? latestReviews(m_database, maxEndedListed) : waitingReviews(m_database)))
        list.reviews.push_back(TRY(completed(std::move(card))));
    return list;
}

Result<ReviewCard> Reviews::find(const std::string &reviewId) const
{
    if (std::optional<ReviewCard> card = TRY(findReview(m_database, reviewId)))
        return completed(std::move(*card));
    return noSuchReview(reviewId);
}

Result<ReviewCard> Reviews::completed(ReviewCard card) const
{
    if (!card.url.empty())
        card.url = urlOfStored(card.url, m_boxes.servicesOf(*TRY(m_boxes.find(card.boxId))));
    TRY(m_observations.complete(card));
    if (card.picture)
        card.picture = TRY(findMedia(m_database, card.picture->id));
    if (card.picture)
        card.picture = m_files.withUrls(*card.picture);
    return card;
}

} // namespace vitrine
