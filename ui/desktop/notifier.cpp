#include "ui/desktop/notifier.h"

#include "ui/desktop/desktop_entry.h"

#include <QDBusMessage>
#include <QDBusPendingReply>

namespace vitrine::ui {
namespace {

const QString service = "org.freedesktop.Notifications";
const QString path = "/org/freedesktop/Notifications";

QDBusMessage method(const QString &name, const QVariantList &arguments = {})
{
    QDBusMessage call = QDBusMessage::createMethodCall(service, path, service, name);
    call.setArguments(arguments);
    return call;
}

// `then` is not called on a desktop that has no notification server.
template<class Answer, class Then>
void ask(const QDBusConnection &bus, const QDBusMessage &call, QObject *context, Then then)
{
    auto *watcher = new QDBusPendingCallWatcher(bus.asyncCall(call), context);
    QObject::connect(watcher, &QDBusPendingCallWatcher::finished, context, [watcher, then] {
        watcher->deleteLater();
        if (const QDBusPendingReply<Answer> reply = *watcher; reply.isValid())
            then(reply.value());
    });
}

} // namespace

Notifier::Notifier(QDBusConnection bus, QObject *parent)
    : QObject(parent)
    , m_bus(std::move(bus))
{
    m_bus.connect(service, path, service, "ActionInvoked", this, SLOT(onAction(uint, QString)));
    m_bus.connect(service, path, service, "ActivationToken", this, SLOT(onToken(uint, QString)));
    m_bus.connect(service, path, service, "NotificationClosed", this, SLOT(onClosed(uint, uint)));
}

Notifier::~Notifier()
{
    for (const Shown &shown : std::as_const(m_shown))
        close(shown.id);
}

void Notifier::show(const QString &key, const Message &message)
{
    const int serial = m_shown[key].serial = ++m_serial;
    // Asked each time, since the server may be another by now.
    ask<QStringList>(m_bus, method("GetCapabilities"), this, [this, key, serial, message](const QStringList &offered) {
        if (isCurrent(key, serial))
            notify(key, serial, message, offered.contains("body-markup"));
    });
}

void Notifier::notify(const QString &key, int serial, const Message &message, bool takesMarkup)
{
    const QVariantMap hints{{"desktop-entry", desktopEntryName}};
    // A summary is plain text for every server.
    const QVariantList arguments{QString("Vitrine"),
                                 m_shown[key].id,
                                 QString(desktopEntryName),
                                 message.summary,
                                 takesMarkup ? message.body.toHtmlEscaped() : message.body,
                                 QStringList{"default", message.action},
                                 hints,
                                 -1};
    ask<uint>(m_bus, method("Notify", arguments), this, [this, key, serial](uint id) {
        if (isCurrent(key, serial))
            m_shown[key].id = id;
        else if (m_shown.value(key).id != id)
            close(id);
    });
}

void Notifier::withdraw(const QString &key)
{
    close(m_shown.take(key).id);
}

void Notifier::close(uint id)
{
    if (id != 0)
        m_bus.send(method("CloseNotification", {id}));
}

QString Notifier::keyOf(uint id) const
{
    for (auto shown = m_shown.begin(); id != 0 && shown != m_shown.end(); ++shown) {
        if (shown->id == id)
            return shown.key();
    }
    return {};
}

void Notifier::onAction(uint id, const QString &)
{
    if (const QString key = keyOf(id); !key.isEmpty())
        emit activated(key, m_shown.value(key).token);
}

void Notifier::onToken(uint id, const QString &token)
{
    if (const QString key = keyOf(id); !key.isEmpty())
        m_shown[key].token = token;
}

void Notifier::onClosed(uint id, uint reason)
{
    // One that has only timed out may still be clicked in the desktop's list of earlier ones.
    constexpr uint expired = 1;
    if (reason != expired)
        m_shown.remove(keyOf(id));
}

} // namespace vitrine::ui
