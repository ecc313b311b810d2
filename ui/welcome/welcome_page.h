// The first run: from checking the machine to a first box.
#pragma once

#include "ui/window/place.h"

class QWidget;

namespace vitrine::ui {

class Session;

// Opening it changes nothing, since a link can.
QWidget *welcomePage(Session &session, const Navigate &navigate, QWidget *parent);

} // namespace vitrine::ui
