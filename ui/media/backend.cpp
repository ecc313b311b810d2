#include "ui/media/backend.h"

#include <QCoreApplication>
#include <QFuture>
#include <QFutureWatcher>
#include <QLibrary>
#include <QLoggingCategory>
#include <QPromise>
#include <QThreadPool>
#include <QTimer>

#include <memory>

namespace vitrine::ui {
namespace {

constexpr int firstPaintMs = 80;

QFuture<void> beginLoading()
{
    const auto promise = std::make_shared<QPromise<void>>();
    promise->start();
    const auto load = [promise, folders = QCoreApplication::libraryPaths()] {
        for (const QString &folder : folders) {
            if (QLibrary(folder + "/multimedia/libffmpegmediaplugin.so").load()) // and it stays loaded
                break;
        }
        promise->finish();
    };
    // Loading holds the dynamic loader's lock, which the page that is just opening may need for its first paint.
    QTimer::singleShot(firstPaintMs, [load] { QThreadPool::globalInstance()->start(load); });
    return promise->future();
}

} // namespace

void prepareMultimedia()
{
    // The default, GStreamer, crashes on a machine without its plug-ins.
    if (qEnvironmentVariableIsEmpty("QT_MEDIA_BACKEND"))
        qputenv("QT_MEDIA_BACKEND", "ffmpeg");
    QLoggingCategory::setFilterRules("default.debug=false"); // Qt 6.4 lists every codec that it tries
}

void loadMultimedia(QObject *context, std::function<void()> then)
{
    prepareMultimedia();
    static const QFuture<void> loading = beginLoading();
    auto *watcher = new QFutureWatcher<void>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, then = std::move(then)] {
        watcher->deleteLater();
        then();
    });
    watcher->setFuture(loading);
}

} // namespace vitrine::ui
