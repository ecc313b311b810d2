// Shows and withdraws desktop notifications, through org.freedesktop.Notifications.
#pragma once

#include <QDBusConnection>
#include <QHash>
#include <QObject>

namespace vitrine::ui {

// Qt's own tray messages need a tray, cannot be withdrawn, and pass markup on.
class Notifier : public QObject
{
    Q_OBJECT

public:
    struct Message
    {
        QString summary;
        QString body; // plain text
        QString action;
    };

    Notifier(QDBusConnection bus, QObject *parent);
    // Withdraws them all, as nothing would answer a click.
    ~Notifier() override;

    // Takes the place of an earlier one with this key.
    void show(const QString &key, const Message &message);
    void withdraw(const QString &key);

signals:
    // The token, if the desktop gave one, lets a window take the focus.
    void activated(const QString &key, const QString &token);

private slots:
    void onAction(uint id, const QString &action);
    void onToken(uint id, const QString &token);
    void onClosed(uint id, uint reason);

private:
    struct Shown
    {
        int serial = 0; // tells an answer that its notification has been replaced or withdrawn meanwhile
        uint id = 0;
        QString token;
    };

    bool isCurrent(const QString &key, int serial) const { return m_shown.value(key).serial == serial; }
    void notify(const QString &key, int serial, const Message &message, bool takesMarkup);
    void close(uint id);
    QString keyOf(uint id) const;

    QDBusConnection m_bus;
    QHash<QString, Shown> m_shown;
    int m_serial = 0;
};

} // namespace vitrine::ui
