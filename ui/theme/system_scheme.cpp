#include "ui/theme/system_scheme.h"

#include <QDBusMessage>
#include <QDBusPendingReply>

namespace vitrine::ui {
namespace {

const QString service = "org.freedesktop.portal.Desktop";
const QString path = "/org/freedesktop/portal/desktop";
const QString settings = "org.freedesktop.portal.Settings";
const QString appearanceGroup = "org.freedesktop.appearance";
const QString schemeKey = "color-scheme";
constexpr uint prefersDark = 1;

} // namespace

SystemScheme::SystemScheme(QDBusConnection bus, QObject *parent)
    : QObject(parent)
{
    qRegisterMetaType<QDBusVariant>(); // D-Bus finds the types of a slot by their names
    bus.connect(service, path, settings, "SettingChanged", this,
                SLOT(onSettingChanged(QString, QString, QDBusVariant)));
    QDBusMessage read = QDBusMessage::createMethodCall(service, path, settings, "Read");
    read << appearanceGroup << schemeKey;
    auto *watcher = new QDBusPendingCallWatcher(bus.asyncCall(read), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher] {
        if (const QDBusPendingReply<QDBusVariant> reply = *watcher; reply.isValid())
            onRead(reply.value());
    });
}

void SystemScheme::onRead(const QDBusVariant &value)
{
    // Read wraps the value twice, and SettingChanged once.
    QVariant scheme = value.variant();
    if (scheme.canConvert<QDBusVariant>())
        scheme = scheme.value<QDBusVariant>().variant();
    emit changed(scheme.toUInt() == prefersDark);
}

void SystemScheme::onSettingChanged(const QString &group, const QString &key, const QDBusVariant &value)
{
    if (group == appearanceGroup && key == schemeKey)
        onRead(value);
}

} // namespace vitrine::ui
