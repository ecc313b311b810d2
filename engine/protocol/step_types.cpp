#include "protocol/step_types.h"

namespace vitrine {

EnumNames enumNames(Actor)
{
    static constexpr std::string_view names[] = {"agent", "human"};
    return names;
}

EnumNames enumNames(StepKind)
{
    static constexpr std::string_view names[] = {"start", "exec",  "shot",  "takeover", "review",   "report",
                                                 "note",  "stop",  "procs", "sync",     "pull",     "get",
                                                 "put",   "grant", "input", "wire",     "snapshot", "fork"};
    return names;
}

EnumNames enumNames(MediaKind)
{
    static constexpr std::string_view names[] = {"screenshot", "recording"};
    return names;
}

EnumNames enumNames(AttachmentKind)
{
    static constexpr std::string_view names[] = {"picture", "recording"};
    return names;
}

Field &addBoxId(Fields &f, std::string &id)
{
    return f.add("id", id, "The box.").required();
}

void Media::describe(Fields &f)
{
    f.add("id", id);
    f.add("kind", kind);
    f.add("url", url);
    f.add("thumbnailUrl", thumbnailUrl).omitEmpty();
    f.add("bytes", bytes);
    f.add("width", width);
    f.add("height", height);
    f.add("durationSec", durationSec).omitEmpty();
}

void AttachmentImage::describe(Fields &f)
{
    f.add("url", url);
    f.add("atSec", atSec);
}

void HumanAttachment::describe(Fields &f)
{
    f.add("id", id);
    f.add("kind", kind);
    f.add("url", url);
    f.add("contentType", contentType);
    f.add("bytes", bytes);
    f.add("width", width);
    f.add("height", height);
    f.add("durationSec", durationSec);
    f.add("labels", labels);
    f.add("images", images, "The picture, or the recording's key frames, at a size that a model takes.");
}

void AttachmentRef::describe(Fields &f)
{
    f.add("id", id, "From the upload.").required();
    f.add("labels", labels, "The text of each mark on the picture.").omitEmpty();
}

void Step::describe(Fields &f)
{
    f.add("id", id);
    f.add("at", at);
    f.add("kind", kind);
    f.add("actor", actor);
    f.add("note", note);
    f.add("summary", summary);
    f.add("ms", ms);
    f.add("ok", ok);
    f.add("exitCode", exitCode);
    f.add("execId", execId).omitEmpty();
    f.add("bgId", bgId).omitEmpty();
    f.add("media", media).omitEmpty();
    f.add("attachments", attachments).omitEmpty();
    f.add("tests", tests);
    f.add("lost", lost).omitEmpty();
}

void HumanNote::describe(Fields &f)
{
    f.add("at", at);
    f.add("message", message);
    f.add("attachments", attachments).omitEmpty();
    f.add("reviewId", reviewId).omitEmpty();
    f.add("reportId", reportId).omitEmpty();
    f.add("takeoverId", takeoverId).omitEmpty();
    f.add("outcome", outcome).omitEmpty();
}

void CarriesNotes::describe(Fields &f)
{
    f.add("fromHuman", fromHuman).omitEmpty();
}

void StepsRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("cursor", cursor, "The nextCursor of the page before.").omitEmpty();
    f.add("limit", limit, "Steps per page.").range(1, 1000);
}

void StepPage::describe(Fields &f)
{
    f.add("steps", steps, "Newest first.");
    f.add("nextCursor", nextCursor).omitEmpty();
}

void NoteRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("message", message, "What to tell the agent.").maxBytes(maxTextBytes);
    f.add("attachments", attachments, "Uploaded pictures and recordings.").omitEmpty();
}

void SignedRequest::describe(Fields &f)
{
    f.add("file", file).required();
    f.add("expires", expires);
    f.add("signature", signature);
}

} // namespace vitrine
