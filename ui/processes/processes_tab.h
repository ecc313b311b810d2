// The Processes tab of a box's page.
#pragma once

#include <string>

class QWidget;

namespace vitrine::ui {

class Session;

QWidget *processesTab(Session &session, const std::string &boxId, QWidget *parent);

} // namespace vitrine::ui
