// The offer to play `vitrine demo` on the engine that the window shows.
#pragma once

#include "ui/window/place.h"

class QWidget;

namespace vitrine::ui {

class Session;

// Like any agent, the demo goes on if the app quits. If it fails, the window says why.
QWidget *demoRow(Session &session, const Navigate &navigate, QWidget *parent);

} // namespace vitrine::ui
