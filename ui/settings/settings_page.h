// The app's appearance, and the engine's images.
#pragma once

class QWidget;

namespace vitrine::ui {

class Session;

QWidget *settingsPage(Session &session, QWidget *parent);

} // namespace vitrine::ui
