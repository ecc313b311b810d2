// Makes the standard controls, each with an object name and an accessible name.
#pragma once

#include "ui/theme/style.h"

#include <QLineEdit>
#include <QPushButton>

#include <functional>

class QListView;
class QPlainTextEdit;

namespace vitrine::ui {

QPushButton *button(const QString &text, const char *name, QWidget *parent, ButtonKind kind = ButtonKind::Plain);
// Puts what `text` returns on the clipboard, and shows `confirmation` for a moment.
QPushButton *copyButton(const QString &label, const QString &confirmation, const char *name,
                        std::function<QString()> text, QWidget *parent);
// A row of buttons of which one is on. They are named "<name>0", "<name>1" and so on.
QWidget *choice(const QStringList &options, int current, const char *name, const std::function<void(int)> &chosen,
                QWidget *parent);

QLineEdit *lineField(const QString &accessibleName, const QString &placeholder, const char *name, QWidget *parent);
// Frameless, for a card. Tab leaves it.
QPlainTextEdit *textField(const QString &accessibleName, const char *name, QWidget *parent);
// Read-only and selectable, in a fixed-width font, as high as its text up to `maxLines`.
QPlainTextEdit *codeField(const QString &accessibleName, const char *name, QWidget *parent);
void setCode(QPlainTextEdit *field, const QString &text, int maxLines);

// Makes a list frameless and see-through, with smooth scrolling, for a delegate that draws all of each row.
void prepareList(QListView *list, const QString &accessibleName, const char *name);

} // namespace vitrine::ui
