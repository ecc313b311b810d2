// How much of its memory the engine's machine is using, to follow the engine's name.
#pragma once

class QWidget;

namespace vitrine::ui {

class Session;

// "· 3.1 of 32 GB". It is read when the boxes change or the window is turned to, and hidden without a connection.
QWidget *memoryLabel(Session &session, QWidget *parent);

} // namespace vitrine::ui
