// A real gnome-keyring on a session bus of its own, which programs that start while it lives will use.
#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace vitrine::test {

QString outputOf(const QString &program, const QStringList &arguments);

// Sets a variable of this process for as long as it lives.
class ScopedVariable
{
public:
    ScopedVariable(const char *name, const QString &value);
    ScopedVariable(const ScopedVariable &) = delete;
    ScopedVariable &operator=(const ScopedVariable &) = delete;
    ~ScopedVariable();

private:
    const char *m_name;
    QByteArray m_before;
};

class Keyring
{
public:
    Keyring();
    ~Keyring();

    // All that Vitrine has stored, with the values.
    static QString entries();

private:
    QString startBus();

    QTemporaryDir m_home;
    QProcess m_bus;
    ScopedVariable m_address;
    QProcess m_keyring;
};

} // namespace vitrine::test
