#include "keyring.h"

#include "desk.h"

#include <QFile>

namespace vitrine::test {

QString outputOf(const QString &program, const QStringList &arguments)
{
    QProcess process;
    process.start(program, arguments);
    process.waitForFinished(patienceMs);
    return process.readAllStandardOutput();
}

ScopedVariable::ScopedVariable(const char *name, const QString &value)
    : m_name(name)
    , m_before(qgetenv(name))
{
    qputenv(name, value.toUtf8());
}

ScopedVariable::~ScopedVariable()
{
    if (m_before.isNull())
        qunsetenv(m_name);
    else
        qputenv(m_name, m_before);
}

QString Keyring::startBus()
{
    // The stock configuration would start a keyring, or its password dialog, on demand.
    QFile configuration(m_home.filePath("bus.conf"));
    configuration.open(QIODevice::WriteOnly);
    configuration.write(
        "<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context='default'>"
        "<allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/></policy></busconfig>");
    configuration.close();
    m_bus.start("dbus-daemon", {"--nofork", "--print-address", "--config-file", configuration.fileName()});
    if (!m_bus.waitForReadyRead(patienceMs))
        qFatal("The session bus did not start.");
    return m_bus.readLine().trimmed();
}

Keyring::Keyring()
    : m_address("DBUS_SESSION_BUS_ADDRESS", startBus())
{
    m_keyring.start("env", {"-u", "XDG_DATA_HOME", "HOME=" + m_home.path(), "XDG_RUNTIME_DIR=" + m_home.path(),
                            "gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"});
    m_keyring.write("not empty");
    m_keyring.closeWriteChannel();
    const bool isUnlocked = eventually([] {
        return outputOf("dbus-send",
                        {"--print-reply", "--dest=org.freedesktop.secrets", "/org/freedesktop/secrets/collection/login",
                         "org.freedesktop.DBus.Properties.Get", "string:org.freedesktop.Secret.Collection",
                         "string:Locked"})
            .contains("boolean false");
    });
    if (!isUnlocked)
        qFatal("The keyring did not start.");
}

Keyring::~Keyring()
{
    for (QProcess *process : {&m_keyring, &m_bus}) {
        process->terminate();
        process->waitForFinished(patienceMs);
    }
}

QString Keyring::entries()
{
    return outputOf("secret-tool", {"search", "--all", "server", "Vitrine"});
}

} // namespace vitrine::test
