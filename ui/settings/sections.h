// The tabs of the settings, each in a file of its own.
#pragma once

#include "ui/window/place.h"

#include <QString>

class QPushButton;
class QWidget;

namespace vitrine::ui {

class Session;

QWidget *generalSection(Session &session, const Navigate &navigate, QWidget *parent);
QWidget *boxesSection(Session &session, QWidget *parent);
QWidget *secretsSection(Session &session, QWidget *parent);
QWidget *environmentsSection(Session &session, QWidget *parent);
QWidget *networkSection(Session &session, QWidget *parent);
QWidget *imagesSection(Session &session, QWidget *parent);
QWidget *storageSection(Session &session, QWidget *parent);

// The button that adds to a tab's main list, which Ctrl+N presses too.
QPushButton *addButton(const QString &text, const char *name, QWidget *parent, const std::function<void()> &add);

} // namespace vitrine::ui
