#include "ui/session/engines.h"

#include "core/ids.h"
#include "protocol/keychain_link.h"
#include "ui/session/engine_client.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"

#include <QPointer>
#include <QSettings>
#include <QSocketNotifier>
#include <QUrl>

#include <algorithm>

namespace vitrine::ui {
namespace {

const char *const listKey = "engines";
const char *const currentKey = "currentEngine";

std::string keyOf(const QString &id)
{
    return "engines/" + id.toStdString();
}

} // namespace

// The helper program does the work, so the app starts without loading the keychain's libraries.
struct Engines::Keychain
{
    Keychain()
    {
        connect(&ready, &QSocketNotifier::activated, &ready, [this] { loop.dispatch(); });
    }

    EventLoop loop;
    QSocketNotifier ready{loop.fd(), QSocketNotifier::Read};
    KeychainLink link{loop};
};

Engines::Engines(std::function<void(Done<Endpoint>)> locateDefault, QObject *parent)
    : QObject(parent)
    , m_locateDefault(std::move(locateDefault))
{
    QSettings settings;
    const auto text = [&settings](const char *key) { return settings.value(key).toString(); };
    if (!endpointFromEnvironment())
        m_current = text(currentKey);
    const int count = settings.beginReadArray(listKey);
    for (int index = 0; index < count && index < 1000; ++index) {
        settings.setArrayIndex(index);
        if (!text("id").isEmpty() && !text("url").isEmpty()) {
            m_remotes.push_back({text("id"),
                                 plainLine(text("name").toStdString()),
                                 text("url").toStdString(),
                                 {text("caFile").toStdString(), text("fingerprint").toStdString()}});
        }
    }
    if (!current())
        m_current.clear();
}

Engines::~Engines() = default;

QString Engines::defaultName()
{
    const QUrl url(QString::fromStdString(endpointFromEnvironment().value_or(Endpoint()).url));
    return url.host().isEmpty() || isLoopback(url) ? Tr::tr("This computer") : url.host();
}

const RemoteEngine *Engines::find(const QString &id) const
{
    const auto found = std::ranges::find(m_remotes, id, &RemoteEngine::id);
    return found == m_remotes.end() ? nullptr : &*found;
}

void Engines::choose(const QString &id)
{
    const QString chosen = find(id) ? id : QString();
    if (std::exchange(m_current, chosen) == chosen)
        return;
    store();
    emit currentChanged();
}

void Engines::save(RemoteEngine engine, const std::string &token, const Done<void> &kept)
{
    if (engine.id.isEmpty())
        engine.id = QString::fromStdString(newId("engine"));
    const QString id = m_current = engine.id;
    if (const auto old = std::ranges::find(m_remotes, id, &RemoteEngine::id); old != m_remotes.end())
        *old = std::move(engine);
    else
        m_remotes.push_back(std::move(engine));
    m_tokens.insert_or_assign(id, token);
    store();
    emit listChanged();
    emit currentChanged();
    writeToken(id, token, kept);
}

void Engines::forget(const QString &id, const Done<void> &erased)
{
    const QString gone = id; // it may be the list's own
    if (gone == m_current)
        choose({});
    std::erase_if(m_remotes, [&gone](const RemoteEngine &engine) { return engine.id == gone; });
    m_tokens.erase(gone);
    store();
    emit listChanged();
    writeToken(gone, std::nullopt, erased);
}

void Engines::locate(const Done<Endpoint> &done)
{
    if (const RemoteEngine *remote = current()) {
        return readToken(remote->id, [engine = *remote, done](const Result<std::string> &token) {
            done(Endpoint{engine.url, TRY_ASYNC(done, token), engine.trust});
        });
    }
    // The locator takes one call at a time, however fast the person switches.
    m_awaitingDefault.push_back(done);
    if (m_awaitingDefault.size() > 1)
        return;
    m_locateDefault([this, alive = QPointer(this)](const Result<Endpoint> &found) {
        for (const Done<Endpoint> &waiting :
             alive ? std::exchange(m_awaitingDefault, {}) : decltype(m_awaitingDefault)())
            waiting(found);
    });
}

void Engines::readToken(const QString &id, const Done<std::string> &done)
{
    if (const auto known = m_tokens.find(id); known != m_tokens.end())
        return done(known->second);
    keychain().link.ask(keychain::Read{{keyOf(id)}}, [this, id, done](const Result<keychain::Entries> &entries) {
        const QString problem =
            entries
                ? Tr::tr("The keychain has no token for this engine.")
                : Tr::tr("The keychain did not give this engine's token: %1").arg(plainLine(entries.error().message));
        Result<std::string> token = Error{ErrorCode::Unauthorized, problem.toStdString()};
        if (entries && !entries->values.empty())
            token = entries->values.front().second;
        // One that was typed meanwhile is newer.
        done(m_tokens.emplace(id, token).first->second);
    });
}

void Engines::askKeychainAgain()
{
    std::erase_if(m_tokens, [](const auto &entry) { return !entry.second; });
}

Engines::Keychain &Engines::keychain()
{
    if (!m_keychain)
        m_keychain = std::make_unique<Keychain>();
    return *m_keychain;
}

void Engines::writeToken(const QString &id, const std::optional<std::string> &token, const Done<void> &done)
{
    keychain().link.ask(keychain::Write{keyOf(id), token},
                        [done](const Result<Empty> &written) { done(written ? Result<void>() : written.error()); });
}

void Engines::store() const
{
    QSettings settings;
    settings.setValue(currentKey, m_current);
    settings.remove(listKey);
    settings.beginWriteArray(listKey);
    int index = 0;
    for (const RemoteEngine &engine : m_remotes) {
        settings.setArrayIndex(index++);
        settings.setValue("id", engine.id);
        settings.setValue("name", engine.name);
        settings.setValue("url", QString::fromStdString(engine.url));
        settings.setValue("caFile", QString::fromStdString(engine.trust.caFile));
        settings.setValue("fingerprint", QString::fromStdString(engine.trust.fingerprint));
    }
    settings.endArray();
}

} // namespace vitrine::ui
