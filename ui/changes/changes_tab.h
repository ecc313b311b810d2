// How a box's /work differs from what was synced into it: the files, and each one's diff.
#pragma once

#include <string>

class QWidget;

namespace vitrine::ui {

class Session;

QWidget *changesTab(Session &session, const std::string &boxId, QWidget *parent);

} // namespace vitrine::ui
