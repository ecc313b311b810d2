// The agents' programs that Vitrine knows, each with a button that connects it.
#pragma once

class QWidget;

namespace vitrine::ui {

class Session;

// It changes their configuration as `vitrine connect --install` does.
QWidget *agentRows(Session &session, QWidget *parent);

} // namespace vitrine::ui
