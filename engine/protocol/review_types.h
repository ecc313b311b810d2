// Reviews, and the person's reports on them, in the API.
#pragma once

#include "protocol/step_types.h"

namespace vitrine {

enum class ReviewOpens { Box, Web };
enum class ReviewOutcome { Waiting, Approved, ChangesRequested, Closed };
enum class Verdict { Approved, ChangesRequested };
EnumNames enumNames(ReviewOpens);
EnumNames enumNames(ReviewOutcome);
EnumNames enumNames(Verdict);

struct Report
{
    std::string reportId;
    std::string reviewId;
    std::string boxId;
    Timestamp at;
    Verdict verdict = Verdict::Approved;
    std::string message;
    std::vector<Media> attachments;
    void describe(Fields &f);
};

struct ReviewRequest
{
    std::string id;
    std::string what;
    ReviewOpens open = ReviewOpens::Box;
    double waitSec = 25;
    std::string reviewId;
    void describe(Fields &f);
};

struct ReviewResult : CarriesNotes
{
    std::string reviewId;
    ReviewOutcome outcome = ReviewOutcome::Waiting;
    std::optional<Report> report;
    std::string hint;
    void describe(Fields &f);
};

// What the person is shown.
struct ReviewCard
{
    std::string reviewId;
    std::string boxId;
    std::string boxName;
    Timestamp at;
    std::string what;
    ReviewOpens open = ReviewOpens::Box;
    ReviewOutcome outcome = ReviewOutcome::Waiting;
    std::optional<Media> picture; // the screen when the agent asked
    std::string reportId;
    void describe(Fields &f);
};

struct ReviewListRequest
{
    bool all = false;
    void describe(Fields &f);
};

struct ReviewList
{
    std::vector<ReviewCard> reviews; // newest first
    void describe(Fields &f);
};

struct AnswerRequest
{
    std::string reviewId;
    Verdict verdict = Verdict::Approved;
    std::string message;
    void describe(Fields &f);
};

struct ReportRequest
{
    std::string reportId;
    void describe(Fields &f);
};

} // namespace vitrine
