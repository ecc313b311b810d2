#include "store/review_table.h"

#include "store/database.h"

#define SELECT_REVIEWS                                                                                                 \
    "SELECT reviews.id, box_id, boxes.name, reviews.at, what, opens, outcome, picture_id, reports.id FROM reviews "    \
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
    return card;
}

Report readReport(Row &row)
{
    return {row.text(), row.text(), row.text(), row.time(), row.named<Verdict>(), row.text()};
}

} // namespace

Result<void> saveReview(Database &database, const ReviewCard &card)
{
    return database.execute(
        "INSERT INTO reviews (id, box_id, at, what, opens, outcome, picture_id) VALUES (?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (id) DO UPDATE SET outcome = ?6",
        {card.reviewId, card.boxId, card.at, card.what, nameOf(card.open), nameOf(card.outcome),
         card.picture ? card.picture->id : std::string()});
}

Result<std::optional<ReviewCard>> findReview(Database &database, const std::string &reviewId)
{
    return database.selectOne(SELECT_REVIEWS "WHERE reviews.id = ?", {reviewId}, readCard);
}

Result<std::vector<ReviewCard>> listReviews(Database &database, std::optional<Timestamp> othersSince)
{
    if (!othersSince)
        return database.select(SELECT_REVIEWS "WHERE outcome = 'waiting' ORDER BY reviews.rowid DESC", {}, readCard);
    return database.select(SELECT_REVIEWS "WHERE outcome = 'waiting' OR reviews.at >= ? ORDER BY reviews.rowid DESC",
                           {othersSince}, readCard);
}

Result<void> insertReport(Database &database, const Report &report)
{
    return database.execute("INSERT INTO reports (id, review_id, at, verdict, message) VALUES (?, ?, ?, ?, ?)",
                            {report.reportId, report.reviewId, report.at, nameOf(report.verdict), report.message});
}

Result<std::optional<Report>> findReport(Database &database, const std::string &reportId)
{
    return database.selectOne("SELECT reports.id, review_id, box_id, reports.at, verdict, message FROM reports "
                              "JOIN reviews ON reviews.id = review_id WHERE reports.id = ?",
                              {reportId}, readReport);
}

} // namespace vitrine
