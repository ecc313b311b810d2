// Lets the person start a box themselves.
#pragma once

#include "ui/window/place.h"

class QWidget;

namespace vitrine::ui {

class Session;

// Goes to the box once it has started.
void askForNewBox(Session &session, const Navigate &navigate, QWidget *parent);

} // namespace vitrine::ui
