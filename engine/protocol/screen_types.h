// Screenshots and recordings in the API.
#pragma once

#include "protocol/input_types.h"
#include "protocol/page_types.h"

namespace vitrine {

enum class ShotTarget { Screen, Window, Url, Tab };
enum class RecordAction { Start, Stop };
EnumNames enumNames(ShotTarget);
EnumNames enumNames(RecordAction);

struct WindowInfo : ScreenPoint
{
    std::string id; // in decimal, as xdotool takes it
    std::string title;
    std::string program; // its class
    int width = 0;
    int height = 0;
    bool active = false;
    void describe(Fields &f);
};

struct ShotRequest
{
    std::string id;
    ShotTarget target = ShotTarget::Screen;
    std::string note;
    std::string window;
    std::optional<RecordAction> record;
    PageOptions page;
    void describe(Fields &f);
};

struct ShotResult : CarriesNotes
{
    std::string url;
    int width = 0;
    int height = 0;
    // These three are set if the picture for the model is smaller.
    int imageWidth = 0;
    int imageHeight = 0;
    std::string scaleNote;
    std::optional<ScreenPoint> origin; // of a window's picture, on the screen
    std::vector<WindowInfo> windows;
    std::optional<bool> recording;
    double durationSec = 0;
    std::string lost;
    std::optional<std::vector<std::string>> pageErrors;
    std::vector<std::string> warnings;
    void describe(Fields &f);
};

struct MediaRequest : StepsRequest
{
    MediaRequest() { limit = 20; }
};

struct MediaPage : CarriesNotes
{
    std::vector<Step> captures; // newest first
    std::string nextCursor;
    void describe(Fields &f);
};

struct RecordingState
{
    bool paused = false;
    void describe(Fields &f);
};

struct PauseRequest : RecordingState
{
    std::string id;
    void describe(Fields &f);
};

} // namespace vitrine
