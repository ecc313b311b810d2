// Connects an agent to this engine: with a click, or with text to paste into its configuration.
#pragma once

#include "ui/window/place.h"

class QWidget;

namespace vitrine::ui {

class Session;

QWidget *connectPage(Session &session, const Navigate &navigate, QWidget *parent);

} // namespace vitrine::ui
