// What vitrine-app-bench can measure in the real window. Each scenario gives one JSON object.
#pragma once

#include "core/json.h"

#include <QStringList>

#include <functional>

namespace vitrine::ui {
class MainWindow;
class Session;
} // namespace vitrine::ui

namespace vitrine::bench {

struct Stage
{
    ui::Session &session; // connected, with its boxes loaded
    ui::MainWindow &window;
    QStringList arguments;
};

// Runs the event loop until `condition` holds. If that takes minutes, it ends the program and names `what`.
void waitUntil(const char *what, const std::function<bool()> &condition);

// Arguments: the box with the long timeline, and the seconds to spend on each part.
Json load(const Stage &stage);
// Arguments: a box, and the socket of a bare VNC server. It obeys a byte at a time from its input, and answers each
// with a dot: "a" presses a key in the app, "b" in the bare viewer, and any other hands the box back.
Json keys(const Stage &stage);

} // namespace vitrine::bench
