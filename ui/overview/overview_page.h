// Every running box at a glance, with those that wait for the person first.
#pragma once

#include "ui/window/place.h"

class QWidget;

namespace vitrine::ui {

class Session;

QWidget *overviewPage(Session &session, const Navigate &navigate, QWidget *parent);

} // namespace vitrine::ui
