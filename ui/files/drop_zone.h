// Lets files from the desktop be dropped on a widget.
#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace vitrine::ui {

// `invitation` is shown over `target` during a drag. While it is empty, nothing can be dropped.
void acceptDroppedFiles(QWidget *target, std::function<QString()> invitation,
                        std::function<void(const QStringList &paths)> dropped);

} // namespace vitrine::ui
