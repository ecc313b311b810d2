// What the engine asks of vitrine-screend, the first process of a box's screen sandbox.
#pragma once

#include "protocol/frames.h"
#include "protocol/screen_types.h"

namespace vitrine::screend {

// It is started as `vitrine-screend WIDTH HEIGHT` with these two listening sockets.
constexpr int controlFd = 3;
constexpr int displayFd = 4; // the box's /tmp/.X11-unix/X99

constexpr int thumbnailSide = 640;

// The payload is the screen as a PNG of `pngBytes` bytes, followed by a PNG that fits a square of thumbnailSide.
struct Picture
{
    bool taken = false; // if not, the rest is empty
    int width = 0;
    int height = 0;
    std::int64_t pngBytes = 0;
    int windows = 0; // how many of the box's windows are on the screen
    ScreenPoint origin;
    std::vector<WindowInfo> windowList; // for a picture of a window; the top one first
    Attachments attached;
    void describe(Fields &f);
};

struct TakePicture
{
    static constexpr std::string_view type = "takePicture";
    using Reply = Picture;
    std::optional<std::string> window; // only where it lies: an id, part of a title, or empty for the active one
    void describe(Fields &f);
};

Error noWindow();

// Remembers how the screen looks now.
struct BeginStep
{
    static constexpr std::string_view type = "beginStep";
    using Reply = Empty;
    std::string step;
    void describe(Fields &f);
};

// Takes a picture if the screen differs from how it looked when the step began. A step that screend was not told of
// began before the screen did, when it was empty. A difference as small as a text cursor is watched for up to 2.4 s to
// see whether it blinks: the picture is still that of the moment of asking, and later requests are answered meanwhile.
struct EndStep
{
    static constexpr std::string_view type = "endStep";
    using Reply = Picture;
    std::string step;
    bool sawChange = false; // takes the picture in any case
    void describe(Fields &f);
};

// One descriptor, a socket that delivers what vitrine-codec records; or none, if the step ended without a change.
struct Film
{
    Attachments attached;
    static void describe(Fields &) {}
};

// Is answered when the screen first differs from how it looked when the step began. The film opens on that look, and
// goes on until EndStep, CutFilm or the next FilmStep for the step.
struct FilmStep
{
    static constexpr std::string_view type = "filmStep";
    using Reply = Film;
    std::string step;
    bool fromNow = false; // from the present look instead
    bool atOnce = false;  // without waiting for a change
    void describe(Fields &f);
};

struct CutFilm : BeginStep
{
    static constexpr std::string_view type = "cutFilm";
};

// Checks every action, then carries them out, after those of earlier requests.
struct SendInput
{
    static constexpr std::string_view type = "sendInput";
    using Reply = Empty;
    std::vector<InputAction> actions;
    bool onlyCheck = false;
    void describe(Fields &f);
};

// Makes every SendInput fail with Conflict, and lets go of all keys and buttons, a viewer's included.
struct ReleaseInput : Empty
{
    static constexpr std::string_view type = "releaseInput";
};

struct ReadClipboard : Empty
{
    static constexpr std::string_view type = "readClipboard";
    using Reply = ClipboardText;
};

struct SetClipboard : ClipboardText
{
    static constexpr std::string_view type = "setClipboard";
    using Reply = Empty;
};

// One descriptor: a new connection to the VNC server.
struct Viewer
{
    Attachments attached;
    static void describe(Fields &) {}
};

struct OpenViewer
{
    static constexpr std::string_view type = "openViewer";
    using Reply = Viewer;
    static void describe(Fields &) {}
};

} // namespace vitrine::screend
