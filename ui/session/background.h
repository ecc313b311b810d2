// Runs a little blocking work away from the UI thread.
#pragma once

#include "core/result.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace vitrine::ui {

// `done` is called on the UI thread, unless `context` has gone. Quitting waits for `work`, so it has to be short, or
// to end when it is told to.
template<class T>
void inBackground(QObject *context, std::function<Result<T>()> work, Done<T> done)
{
    QThreadPool::globalInstance()->start(
        [alive = QPointer(context), application = qApp, work = std::move(work), done = std::move(done)] {
            QMetaObject::invokeMethod(application, [alive, done, result = work()] {
                if (alive)
                    done(result);
            });
        });
}

} // namespace vitrine::ui
