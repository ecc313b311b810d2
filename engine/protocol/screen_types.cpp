#include "protocol/screen_types.h"

namespace vitrine {

EnumNames enumNames(ShotTarget)
{
    static constexpr std::string_view names[] = {"screen", "window", "url", "tab"};
    return names;
}

EnumNames enumNames(RecordAction)
{
    static constexpr std::string_view names[] = {"start", "stop"};
    return names;
}

void WindowInfo::describe(Fields &f)
{
    f.add("id", id).maxBytes(20);
    f.add("title", title).maxBytes(1000);
    f.add("class", program).maxBytes(1000);
    ScreenPoint::describe(f);
    f.add("width", width);
    f.add("height", height);
    f.add("active", active);
}

void ShotRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("target", target, "url: a page in a new browser. tab: in the box's own, run with --remote-debugging-port.");
    page.describe(f);
    f.add("window", window, "For target window: an id or part of a title. Default: the active one.")
        .maxBytes(1000)
        .omitEmpty();
    f.add("record", record, "One video across several calls. stop gives its url.");
    f.add("note", note, "For the person: what you are looking at.").maxBytes(maxTextBytes).omitEmpty();
}

void ShotResult::describe(Fields &f)
{
    f.add("url", url).omitEmpty();
    f.add("width", width);
    f.add("height", height);
    f.add("imageWidth", imageWidth).omitEmpty();
    f.add("imageHeight", imageHeight).omitEmpty();
    f.add("scaleNote", scaleNote).omitEmpty();
    f.add("origin", origin);
    f.add("windows", windows).omitEmpty();
    f.add("recording", recording);
    f.add("durationSec", durationSec).omitEmpty();
    f.add("lost", lost).omitEmpty();
    f.add("pageErrors", pageErrors);
    f.add("warnings", warnings).omitEmpty();
    CarriesNotes::describe(f);
}

void MediaPage::describe(Fields &f)
{
    f.add("captures", captures, "Newest first.");
    f.add("nextCursor", nextCursor).omitEmpty();
    CarriesNotes::describe(f);
}

void RecordingState::describe(Fields &f)
{
    f.add("paused", paused).required();
}

void PauseRequest::describe(Fields &f)
{
    addBoxId(f, id);
    RecordingState::describe(f);
}

} // namespace vitrine
