// Stored reviews and reports.
#pragma once

#include "protocol/review_types.h"

namespace vitrine {

class Database;

// A card comes back with only the id of its picture, and of what was observed only the changes.
Result<void> saveReview(Database &database, const ReviewCard &card);
Result<std::optional<ReviewCard>> findReview(Database &database, const std::string &reviewId);
Result<void> saveReviewChanges(Database &database, const std::string &reviewId, const Changes &changes);
// Both newest first. The second gives all that wait too.
Result<std::vector<ReviewCard>> waitingReviews(Database &database);
Result<std::vector<ReviewCard>> latestReviews(Database &database, int limit);
// Of the box's last answered review before this one; 1970 if there is none.
Result<Timestamp> timeOfReviewBefore(Database &database, const ReviewCard &card);

struct ReportRow : Report
{
    std::string stepId; // which has its attachments
};

Result<void> insertReport(Database &database, const ReportRow &report);
Result<std::optional<ReportRow>> findReport(Database &database, const std::string &reportId);

} // namespace vitrine
