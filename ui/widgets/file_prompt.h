// Asks for a file or a folder of this computer, without a nested event loop.
#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace vitrine::ui {

// `chosen` is not called if the person cancels, or if `parent` goes first. `filters` are as "Pictures (*.png)".
void askForFile(const QString &title, const QStringList &filters, QWidget *parent,
                std::function<void(const QString &)> chosen);
void askForFolder(const QString &title, QWidget *parent, std::function<void(const QString &)> chosen);

} // namespace vitrine::ui
