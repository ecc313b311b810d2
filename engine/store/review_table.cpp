#include "store/review_table.h"

#include "store/database.h"

#define SELECT_REVIEWS                                                                                                 \
    "SELECT reviews.id, box_id, boxes.name, reviews.at, what, opens, outcome, picture_id, reports.id, page, changes "  \
    "FROM "                                                                                                            \
    "reviews "                                                                                                         \
    "JOIN boxes ON boxes.id = box_id LEFT JOIN reports ON review_id = reviews.id "

namespace vitrine {
namespace {

ReviewCard readCard(Row &row)
{
    ReviewCard card{row.text(),
                    row.text(),
                    row.text(),
                    row.time(),
                    row.text(),
                    row.named<ReviewOpens>(),
                    row.named<ReviewOutcome>()};
    if (std::string picture = row.text(); !picture.empty())
        card.picture = Media{std::move(picture)};
    card.reportId = row.text();
    card.url = row.text();
    if (Result<Changes> changes = fromJsonText<Changes>(row.text()))
        card.observed.changes = changes.take();
    return card;
}

ReportRow readReport(Row &row)
{
    return {{row.text(), row.text(), row.text(), row.time(), row.named<Verdict>(), row.text()}, row.text()};
}

} // namespace

Result<void> saveReview(Database &database, const ReviewCard &card)
{
    return database.execute(
        "INSERT INTO reviews (id, box_id, at, what, opens, outcome, picture_id, page) VALUES (?, ?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (id) DO UPDATE SET outcome = ?6",
        {card.reviewId, card.boxId, card.at, card.what, nameOf(card.open), nameOf(card.outcome),
         card.picture ? card.picture->id : std::string(), card.url});
}

Result<std::optional<ReviewCard>> findReview(Database &database, const std::string &reviewId)
{
    return database.selectOne(SELECT_REVIEWS "WHERE reviews.id = ?", {reviewId}, readCard);
}

Result<void> saveReviewChanges(Database &database, const std::string &reviewId, const Changes &changes)
{
    return database.execute("UPDATE reviews SET changes = ? WHERE id = ?", {toJson(changes).dump(), reviewId});
}

Result<std::vector<ReviewCard>> waitingReviews(Database &database)
{
    return database.select(SELECT_REVIEWS "WHERE outcome = 'waiting' ORDER BY reviews.rowid DESC", {}, readCard);
}

Result<std::vector<ReviewCard>> latestReviews(Database &database, int limit)
{
    return database.select(SELECT_REVIEWS
                           "WHERE outcome = 'waiting' OR reviews.rowid IN "
                           "(SELECT rowid FROM reviews ORDER BY rowid DESC LIMIT ?) ORDER BY reviews.rowid DESC",
                           {limit}, readCard);
}

Result<Timestamp> timeOfReviewBefore(Database &database, const ReviewCard &card)
{
    Timestamp time;
    TRY(database.execute("SELECT max(at) FROM reviews WHERE box_id = ? AND at < ? AND outcome != 'closed'",
                         {card.boxId, card.at}, [&time](Row &row) { time = row.time(); }));
    return time;
}

Result<void> insertReport(Database &database, const ReportRow &report)
{
    return database.execute(
        "INSERT INTO reports (id, review_id, at, verdict, message, step_id) VALUES (?, ?, ?, ?, ?, ?)",
        {report.reportId, report.reviewId, report.at, nameOf(report.verdict), report.message, report.stepId});
}

Result<std::optional<ReportRow>> findReport(Database &database, const std::string &reportId)
{
    return database.selectOne(
        "SELECT reports.id, review_id, box_id, reports.at, verdict, message, step_id FROM reports "
        "JOIN reviews ON reviews.id = review_id WHERE reports.id = ?",
        {reportId}, readReport);
}

} // namespace vitrine
