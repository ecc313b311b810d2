#include "protocol/screend_messages.h"

namespace vitrine::screend {

void Picture::describe(Fields &f)
{
    f.add("taken", taken);
    f.add("width", width).range(0, 3840);
    f.add("height", height).range(0, 3840);
    f.add("pngBytes", pngBytes).range(0, 1 << 30);
    f.add("windows", windows);
    f.add("origin", origin);
    f.add("windowList", windowList);
}

void TakePicture::describe(Fields &f)
{
    f.add("window", window);
}

Error noWindow()
{
    return {ErrorCode::NothingOnScreen, "There is no window on the box's screen.",
            "Start the program with background: true, and wait for its window."};
}

void BeginStep::describe(Fields &f)
{
    f.add("step", step).required();
}

void EndStep::describe(Fields &f)
{
    f.add("step", step).required();
    f.add("sawChange", sawChange);
}

void FilmStep::describe(Fields &f)
{
    f.add("step", step).required();
    f.add("fromNow", fromNow);
    f.add("atOnce", atOnce);
}

void SendInput::describe(Fields &f)
{
    f.add("actions", actions);
    f.add("onlyCheck", onlyCheck);
}

} // namespace vitrine::screend
