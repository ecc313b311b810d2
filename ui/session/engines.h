// The engines that the person can switch between: the default one, and those that they have added.
#pragma once

#include "client/endpoint.h"

#include <QObject>

#include <map>
#include <memory>
#include <vector>

namespace vitrine::ui {

// All of this is in the app's settings. The token is in the keychain.
struct RemoteEngine
{
    QString id; // empty until it is saved
    QString name;
    std::string url;
    Trust trust;
};

class Engines : public QObject
{
    Q_OBJECT

public:
    Engines(std::function<void(Done<Endpoint>)> locateDefault, QObject *parent);
    ~Engines() override;

    // "This computer", unless VITRINE_URL names another.
    static QString defaultName();

    const std::vector<RemoteEngine> &remotes() const { return m_remotes; }
    // Null for the default one.
    const RemoteEngine *find(const QString &id) const;
    const RemoteEngine *current() const { return find(m_current); }
    void choose(const QString &id);

    // Adds or replaces an engine, and switches to it. `kept` fails if the keychain did not take the token, which then
    // lasts until the app quits.
    void save(RemoteEngine engine, const std::string &token, const Done<void> &kept);
    // `erased` fails if the token is still in the keychain.
    void forget(const QString &id, const Done<void> &erased);

    void locate(const Done<Endpoint> &done);
    void readToken(const QString &id, const Done<std::string> &done);
    // A refusal is remembered until this is called, or each attempt to connect would ask for the keychain's password.
    void askKeychainAgain();

signals:
    void listChanged();
    void currentChanged();

private:
    struct Keychain;
    Keychain &keychain();
    void writeToken(const QString &id, const std::optional<std::string> &token, const Done<void> &done);
    void store() const;

    std::function<void(Done<Endpoint>)> m_locateDefault;
    std::vector<Done<Endpoint>> m_awaitingDefault;
    std::vector<RemoteEngine> m_remotes;
    QString m_current;
    std::map<QString, Result<std::string>> m_tokens;
    std::unique_ptr<Keychain> m_keychain;
};

} // namespace vitrine::ui
