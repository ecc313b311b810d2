// The engine's health, and the server-sent events of GET /v1/events.
#pragma once

#include "protocol/step_types.h"

namespace vitrine {

struct Health
{
    std::string status = "ok";
    std::string version;
    void describe(Fields &f);
};

// Each event holds the whole new state of one thing.
namespace events {
// The first event of a stream that does not resume another, or cannot: load everything again. Its data is {}.
constexpr std::string_view reset = "reset";
constexpr std::string_view box = "box";       // a BoxSummary
constexpr std::string_view step = "step";     // a StepEvent, for a new step and for a changed one
constexpr std::string_view review = "review"; // a ReviewCard
constexpr std::string_view image = "image";   // an ImageInfo
} // namespace events

struct StepEvent
{
    std::string boxId;
    Step step;
    void describe(Fields &f);
};

struct EventsRequest
{
    std::string lastEventId; // the server also takes it from the Last-Event-ID header
    void describe(Fields &f);
};

} // namespace vitrine
