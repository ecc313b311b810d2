#include "protocol/watch_types.h"

namespace vitrine {
namespace {

constexpr std::size_t maxIdListBytes = 4096;

} // namespace

void StepRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("stepId", stepId, "The step's id.").required();
}

void StepOutput::describe(Fields &f)
{
    f.add("stdout", out, "While the command runs, and for a background job, both streams.");
    f.add("stderr", err).omitEmpty();
    f.add("truncated", truncated, "Only the end is here.").omitEmpty();
    f.add("running", running).omitEmpty();
    f.add("exitCode", exitCode);
    f.add("signal", signal).omitEmpty();
    f.add("timedOut", timedOut).omitEmpty();
    f.add("endReason", endReason);
}

void StepDetail::describe(Fields &f)
{
    Step::describe(f);
    f.add("output", output, "Absent if the step is no command, or its output is no longer kept.");
}

void SearchRequest::describe(Fields &f)
{
    f.add("query", query, "Words that must all occur. In a step, each matches the beginning of a word.")
        .required()
        .maxBytes(1000);
    f.add("limit", limit, "Of boxes, and of steps.").range(1, 200);
}

void FoundBox::describe(Fields &f)
{
    f.add("id", id);
    f.add("name", name);
    f.add("goal", goal);
}

void FoundStep::describe(Fields &f)
{
    f.add("boxId", boxId);
    f.add("step", step);
}

void SearchResult::describe(Fields &f)
{
    f.add("boxes", boxes, "Newest first.");
    f.add("steps", steps, "Newest first.");
    f.add("moreSteps", moreSteps).omitEmpty();
}

void UsageRequest::describe(Fields &f)
{
    f.add("boxes", boxes, "Ids, with commas between them. By default every running box.").maxBytes(maxIdListBytes);
}

void BoxUsage::describe(Fields &f)
{
    f.add("id", id);
    Usage::describe(f);
}

void UsageList::describe(Fields &f)
{
    f.add("at", at);
    f.add("machineMemoryMb", machineMemoryMb);
    f.add("machineUsedMb", machineUsedMb, "What is not available to new programs.");
    f.add("boxes", boxes);
}

void ThumbnailRequest::describe(Fields &f)
{
    f.add("boxes", boxes, "At most 64 ids, with commas between them.").required().maxBytes(maxIdListBytes);
    f.add("side", side, "The longer side of a picture, at most.").range(16, 960);
}

void Thumbnail::describe(Fields &f)
{
    f.add("id", id).required();
    f.add("pngBytes", pngBytes).range(0, maxPngBytes);
    f.add("command", command).omitEmpty();
    f.add("output", output).omitEmpty();
}

} // namespace vitrine
