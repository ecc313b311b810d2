#include "ui/session/session.h"

#include "ui/session/engines.h"
#include "ui/text/tr.h"

#include <QPointer>

namespace vitrine::ui {

Session::Session(EngineLocator locator)
    : m_engines(new Engines(std::move(locator), this))
    , m_inventory(m_client, m_stream)
    , m_pictures(m_client)
{
    m_retry.setSingleShot(true);
    m_patience.setSingleShot(true);
    m_patience.setInterval(15s);
    connect(m_engines, &Engines::currentChanged, this, &Session::onSwitched);
    connect(&m_retry, &QTimer::timeout, this, &Session::attempt);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        onLost({ErrorCode::Unavailable, Tr::tr("The engine does not answer.").toStdString()});
    });
    connect(&m_stream, &EventStream::reset, this, &Session::onReset);
    connect(&m_stream, &EventStream::ended, this, &Session::onLost);
    connect(&m_inventory, &Inventory::loadFailed, this, &Session::onLost);
    connect(&m_pictures, &PictureCache::urlExpired, this, [this] {
        if (m_justLoaded.hasExpired())
            refresh();
    });
    attempt();
}

QString Session::engineName() const
{
    const RemoteEngine *remote = m_engines->current();
    return remote ? remote->name : Engines::defaultName();
}

void Session::reconnect()
{
    m_engines->askKeychainAgain();
    m_stream.close();
    m_retry.stop();
    m_patience.stop();
    m_failures = 0;
    m_state = State::Connecting;
    emit stateChanged();
    attempt();
}

void Session::onSwitched()
{
    m_client.setEndpoint({});
    m_inventory.clear();
    reconnect();
    emit engineChanged();
}

Done<void> Session::finisher(QObject *context, std::function<void(bool)> then)
{
    return [this, alive = QPointer(context), then = std::move(then)](const Result<void> &result) {
        if (!result)
            emit refused(result.error());
        if (alive && then)
            then(bool(result));
    };
}

void Session::attempt()
{
    m_engines->locate([this, alive = QPointer(this), number = ++m_attempts](Result<Endpoint> endpoint) {
        if (!alive || number != m_attempts)
            return;
        if (!endpoint)
            return onLost(endpoint.error());
        m_client.setEndpoint(endpoint.take());
        m_stream.open(m_client);
        m_patience.start();
    });
}

void Session::onReset()
{
    m_patience.stop();
    m_retry.stop();
    m_state = State::Connected;
    m_pictures.retry();
    refresh();
    emit stateChanged();
}

void Session::onLost(const Error &why)
{
    // A connection that fails soon after it was made is no reason to hurry the next one.
    if (m_state == State::Connected && m_justLoaded.hasExpired())
        m_failures = 0;
    m_stream.close();
    m_patience.stop();
    m_state = State::Lost;
    m_problem = why;
    m_retry.start(qMin<Millis>(3s, 250ms * ++m_failures));
    emit stateChanged();
}

void Session::refresh()
{
    m_justLoaded.setRemainingTime(1min);
    m_inventory.reload();
    emit stale();
}

} // namespace vitrine::ui
