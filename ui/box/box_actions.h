// What the person can do to a box, from whichever page.
#pragma once

#include <string>

class QPushButton;
class QWidget;

namespace vitrine::ui {

class Session;

// Asks first, as stopping deletes the box's files, and names those that exist nowhere else.
void askToStop(Session &session, const std::string &boxId, QWidget *parent);
// Take over, or Hand back while the person has control. With `isPrimary` it is the page's main button.
QPushButton *controlButton(Session &session, const std::string &boxId, bool isPrimary, QWidget *parent);
// Says why the box's writers are being stopped, for as long as they are.
QWidget *diskBanner(Session &session, const std::string &boxId, QWidget *parent);

} // namespace vitrine::ui
