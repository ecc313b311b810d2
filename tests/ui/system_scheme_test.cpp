// Following the desktop's choice of light or dark, with a portal of the test's own on a bus of its own.
#include "desk.h"
#include "ui/theme/system_scheme.h"

#include <QProcess>
#include <QScopeGuard>

using namespace vitrine::ui;

class Portal : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.portal.Settings")

    // NOLINTBEGIN(readability-identifier-naming): the portal's names
public slots:
    QDBusVariant Read(const QString &, const QString &key)
    {
        return QDBusVariant(QVariant::fromValue(QDBusVariant(key == "color-scheme" ? 1U : 0U)));
    }

signals:
    void SettingChanged(const QString &group, const QString &key, const QDBusVariant &value);
    // NOLINTEND(readability-identifier-naming)
};

class SystemSchemeTest : public QObject
{
    Q_OBJECT

private slots:
    void thePreferenceIsReadAndThenFollowed()
    {
        QProcess daemon;
        daemon.start("dbus-daemon", {"--session", "--nofork", "--print-address"});
        const auto stop = qScopeGuard([&daemon] {
            daemon.terminate();
            daemon.waitForFinished();
        });
        QVERIFY(daemon.waitForReadyRead());
        const QString address = daemon.readLine().trimmed();
        Portal portal;
        QDBusConnection desktop = QDBusConnection::connectToBus(address, "desktop");
        QVERIFY(desktop.registerObject("/org/freedesktop/portal/desktop", &portal, QDBusConnection::ExportAllContents));
        QVERIFY(desktop.registerService("org.freedesktop.portal.Desktop"));

        QList<bool> heard;
        const SystemScheme scheme(QDBusConnection::connectToBus(address, "app"), nullptr);
        connect(&scheme, &SystemScheme::changed, [&heard](bool dark) { heard << dark; });
        EVENTUALLY(heard == QList{true});
        emit portal.SettingChanged("org.freedesktop.appearance", "contrast", QDBusVariant(1U));
        emit portal.SettingChanged("org.freedesktop.appearance", "color-scheme", QDBusVariant(2U));
        EVENTUALLY(heard == QList({true, false}));
    }
};

VITRINE_TEST(SystemSchemeTest)
#include "system_scheme_test.moc"
