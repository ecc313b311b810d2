// Sets Qt Multimedia up, when the app first needs it.
#pragma once

#include <functional>

class QObject;

namespace vitrine::ui {

// Call it before the first use of any class of Qt Multimedia.
void prepareMultimedia();
// The same, and loads FFmpeg's many libraries on another thread. `then` is dropped if `context` goes first.
void loadMultimedia(QObject *context, std::function<void()> then);

} // namespace vitrine::ui
