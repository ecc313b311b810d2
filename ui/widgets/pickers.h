// Controls that choose among fixed values, each with an object name and an accessible name.
#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>

namespace vitrine::ui {

QCheckBox *checkBox(const QString &text, const char *name, QWidget *parent);
// The wheel changes it only while it has the focus, so that scrolling a page past it does not.
QComboBox *dropDown(const QStringList &options, const QString &accessibleName, const char *name, QWidget *parent);
// Horizontal. A click jumps to where it lands.
QSlider *slider(const QString &accessibleName, const char *name, QWidget *parent);

} // namespace vitrine::ui
