// Two ways to make more of a box: opening what it serves, and copying it.
#pragma once

#include "ui/window/place.h"

class QPushButton;
class QWidget;

namespace vitrine::ui {

class Session;

// Opens the box's service in the browser. Of several it offers a menu, and with none it asks for a port.
QPushButton *useButton(Session &session, const std::string &boxId, QWidget *parent);
// Asks how many copies to make, and goes to them.
QPushButton *forkButton(Session &session, const std::string &boxId, const Navigate &navigate, QWidget *parent);

} // namespace vitrine::ui
