#include "ui/session/session.h"

#include "ui/text/tr.h"

#include <QPointer>
#include <QUrl>

namespace vitrine::ui {

Session::Session(EngineLocator locator)
    : m_locator(std::move(locator))
    , m_inventory(m_client, m_stream)
    , m_pictures(m_client)
{
    m_retry.setSingleShot(true);
    m_patience.setSingleShot(true);
    m_patience.setInterval(15s);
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
    const QUrl url(QString::fromStdString(m_client.endpoint().url));
    return url.host().isEmpty() || isLoopback(url) ? Tr::tr("This computer") : url.host();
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
    m_locator([this, alive = QPointer(this)](Result<Endpoint> endpoint) {
        if (!alive)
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
