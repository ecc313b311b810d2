// Drops files on a widget, as a file manager does.
#pragma once

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QUrl>
#include <QWidget>
#include <QWindow>

namespace vitrine::test {

// Through its window, which finds the widget that takes them. False if none does.
inline bool dropFiles(const QWidget &target, const QStringList &paths)
{
    QList<QUrl> urls;
    for (const QString &path : paths)
        urls << QUrl::fromLocalFile(path);
    QMimeData data;
    data.setUrls(urls);
    const QPoint at = target.mapTo(target.window(), target.rect().center());
    QDragEnterEvent enter(at, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QDropEvent drop(at, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target.window()->windowHandle(), &enter);
    if (!enter.isAccepted())
        return false;
    QApplication::sendEvent(target.window()->windowHandle(), &drop);
    return drop.isAccepted() && drop.dropAction() == Qt::CopyAction;
}

} // namespace vitrine::test
