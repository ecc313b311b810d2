// What a supervisor reads in the API: one step in full, search, live figures and thumbnails.
#pragma once

#include "protocol/box_types.h"
#include "protocol/exec_types.h"

namespace vitrine {

struct StepRequest
{
    std::string id;
    std::string stepId;
    void describe(Fields &f);
};

// The end of what a command has printed. While it runs, and for a background job, `out` has both streams.
struct StepOutput
{
    std::string out; // "stdout"
    std::string err; // "stderr"
    bool truncated = false;
    bool running = false;
    std::optional<int> exitCode; // of a background job, whose step has none
    std::string signal;
    bool timedOut = false;
    std::optional<EndReason> endReason;
    void describe(Fields &f);
};

struct StepDetail : Step
{
    std::optional<StepOutput> output; // absent if the step is no command, or its output is not kept
    void describe(Fields &f);
};

struct SearchRequest
{
    std::string query;
    int limit = 30;
    void describe(Fields &f);
};

struct FoundBox
{
    std::string id;
    std::string name;
    std::string goal;
    void describe(Fields &f);
};

struct FoundStep
{
    std::string boxId;
    Step step;
    void describe(Fields &f);
};

struct SearchResult
{
    std::vector<FoundBox> boxes;
    std::vector<FoundStep> steps; // newest first
    bool moreSteps = false;
    void describe(Fields &f);
};

constexpr std::size_t maxWatchedBoxes = 64;

struct UsageRequest
{
    std::optional<std::string> boxes; // ids with commas between them
    void describe(Fields &f);
};

struct BoxUsage : Usage
{
    std::string id;
    void describe(Fields &f);
};

struct UsageList
{
    Timestamp at;
    double machineMemoryMb = 0;
    double machineUsedMb = 0;
    std::vector<BoxUsage> boxes;
    void describe(Fields &f);
};

struct ThumbnailRequest
{
    std::string boxes;
    int side = 480;
    void describe(Fields &f);
};

// The stream of thumbnails is made of these, each a line of JSON that `pngBytes` bytes of a picture follow.
struct Thumbnail
{
    static constexpr int maxPngBytes = 4 << 20;

    std::string id;
    int pngBytes = 0;
    // For a box that has no window: its latest command, and the last lines of that command's output.
    std::string command;
    std::string output;
    void describe(Fields &f);
};

} // namespace vitrine
