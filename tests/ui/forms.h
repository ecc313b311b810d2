// Working the forms and the lists of the settings and the welcome page.
#pragma once

#include "desk.h"

namespace vitrine::test {

// Replaces a line's text by pasting, which takes any character. `then` is a key to press afterwards.
void paste(const Desk &desk, const QString &name, const QString &text, Qt::Key then = Qt::Key_unknown);
// Waits for the row, and for that button in it to be enabled.
void clickInRow(const Desk &desk, const QString &row, const QString &button);
// Every label of the row, joined.
QString rowText(const Desk &desk, const QString &row);
// Chooses an option of a drop-down list as its keys do.
void choose(const Desk &desk, const QString &name, const QString &option);
// Answers the dialog that asks for a file.
void pickFile(const Desk &desk, const QString &path);

QString saveFile(const QString &path, const QByteArray &content);
QByteArray contentOf(const QString &path);

} // namespace vitrine::test
