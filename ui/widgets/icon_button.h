// Buttons that show an icon, alone or before their text.
#pragma once

#include "ui/theme/icons.h"
#include "ui/theme/style.h"

#include <QPushButton>

namespace vitrine::ui {

// A square with no text. `label` is its tooltip and its accessible name.
QPushButton *iconButton(Icon which, const QString &label, const char *name, QWidget *parent,
                        ButtonKind kind = ButtonKind::Quiet);
// For one whose meaning changes, as Play does to Pause.
void setIconButton(QPushButton *button, Icon which, const QString &label);
// Puts an icon before a button's text, in the text's colour.
QPushButton *withIcon(QPushButton *button, Icon which);

} // namespace vitrine::ui
