// The card in which the person writes a note to the agent, and from which they mark up or record its screen.
#pragma once

#include <string>

class QWidget;

namespace vitrine::ui {

class Session;

// The box's screen above that card. `strip` lies between them, and gives way to the tools.
QWidget *screenWithNote(Session &session, const std::string &boxId, QWidget *strip, QWidget *parent);

} // namespace vitrine::ui
