// Where the person sees, chooses and adds engines.
#pragma once

class QWidget;

namespace vitrine::ui {

class Banner;
class Session;

// For Settings: every engine, with what can be done to it.
QWidget *enginesSection(Session &session, QWidget *parent);
// For the sidebar's foot: a button with a menu of the engines.
QWidget *engineSwitcher(Session &session, QWidget *parent);
// It shows while the connection is lost, with the reason and what would help.
Banner *connectionBanner(Session &session, QWidget *parent);

} // namespace vitrine::ui
