// What the person can do to a box, from whichever page.
#pragma once

#include <string>

class QPushButton;
class QWidget;

namespace vitrine::ui {

class Session;

// Asks first, as stopping deletes the box's files.
void askToStop(Session &session, const std::string &boxId, QWidget *parent);
// Take over, or Hand back while the person has control. With `isPrimary` it is the page's main button.
QPushButton *controlButton(Session &session, const std::string &boxId, bool isPrimary, QWidget *parent);
// The card in which the person writes a note to the agent.
QWidget *noteCard(Session &session, const std::string &boxId, QWidget *parent);

} // namespace vitrine::ui
