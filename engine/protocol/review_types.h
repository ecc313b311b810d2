// What an agent asks of the person in the API: reviews, with the reports on them, and takeovers.
#pragma once

#include "protocol/file_types.h"

namespace vitrine {

enum class ReviewOpens { Box, Web };
enum class ReviewOutcome { Waiting, Approved, ChangesRequested, Closed };
enum class Verdict { Approved, ChangesRequested };
enum class TakeoverOutcome { Waiting, HandedBack, Declined, Expired, Closed };
EnumNames enumNames(ReviewOpens);
EnumNames enumNames(TakeoverOutcome);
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
    std::vector<HumanAttachment> attachments;
    void describe(Fields &f);
};

struct ReviewRequest
{
    std::string id;
    std::string what;
    ReviewOpens open = ReviewOpens::Box;
    double waitSec = 25;
    std::string reviewId;
    std::optional<int> port;
    std::string path;
    void describe(Fields &f);
};

struct ReviewResult : CarriesNotes
{
    std::string reviewId;
    ReviewOutcome outcome = ReviewOutcome::Waiting;
    std::optional<Report> report;
    std::string hint;
    std::string url; // of a web review
    void describe(Fields &f);
};

// A box's network log in a few figures.
struct NetworkSummary
{
    std::int64_t connections = 0;
    std::int64_t refused = 0;
    std::int64_t bytesSent = 0;
    std::int64_t bytesReceived = 0;
    int destinations = 0;
    std::vector<std::string> reachedNames; // the busiest few
    std::vector<std::string> refusedNames; // the same
    void describe(Fields &f);
};

// What the engine itself saw of the work, whatever the agent says about it.
struct Observed
{
    std::optional<Changes> changes; // without diffs; absent until /work has been compared
    std::optional<Step> tests;      // the last command with baseline: true
    std::vector<Media> recordings;  // since the box's previous review, newest first
    NetworkSummary network;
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
    Observed observed;
    std::string url; // of a web review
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
    std::vector<AttachmentRef> attachments;
    void describe(Fields &f);
};

struct ReportRequest
{
    std::string reportId;
    void describe(Fields &f);
};

struct AskTakeoverRequest
{
    std::string id;
    std::string note;
    double waitSec = 25;
    std::string takeoverId;
    void describe(Fields &f);
};

struct TakeoverResult : CarriesNotes
{
    std::string takeoverId;
    TakeoverOutcome outcome = TakeoverOutcome::Waiting;
    std::string message;
    std::string takeoverUrl;
    std::string hint;
    void describe(Fields &f);
};

} // namespace vitrine
