// Stored reviews and reports.
#pragma once

#include "protocol/review_types.h"

namespace vitrine {

class Database;

// A card comes back with only the id of its picture.
Result<void> saveReview(Database &database, const ReviewCard &card);
Result<std::optional<ReviewCard>> findReview(Database &database, const std::string &reviewId);
// Newest first: those that wait, and the others from `othersSince` on.
Result<std::vector<ReviewCard>> listReviews(Database &database, std::optional<Timestamp> othersSince);

Result<void> insertReport(Database &database, const Report &report);
Result<std::optional<Report>> findReport(Database &database, const std::string &reportId);

} // namespace vitrine
