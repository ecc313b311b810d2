// Asks the desktop's settings portal whether it prefers dark, which Qt 6.4 cannot tell.
#pragma once

#include <QDBusConnection>
#include <QDBusVariant>
#include <QObject>

namespace vitrine::ui {

class SystemScheme : public QObject
{
    Q_OBJECT

public:
    SystemScheme(QDBusConnection bus, QObject *parent);

signals:
    // Never comes on a desktop that has no portal.
    void changed(bool dark);

private slots:
    void onRead(const QDBusVariant &value);
    void onSettingChanged(const QString &group, const QString &key, const QDBusVariant &value);
};

} // namespace vitrine::ui
