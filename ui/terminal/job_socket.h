// One connection to a command's stream, on a thread of its own. It stops reading while the UI thread is behind, which
// a QWebSocket on that thread could not do, and so slows a flood down at its source.
#pragma once

#include "core/streams.h"

#include <QNetworkRequest>
#include <QThread>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

class QWebSocket;

namespace vitrine::ui {

class JobSocket : public QThread
{
    Q_OBJECT

public:
    using Message = MessageStream::Message;

    // Connect to its signals, then start() it. It has finished() when the connection has.
    explicit JobSocket(const QNetworkRequest &request);
    // Sends what is still queued.
    ~JobSocket() override;

    void send(Message message);
    std::optional<Message> take();

signals:
    void opened();
    // Comes again only after take() has found nothing.
    void arrived();
    void queued();

protected:
    void run() override;

private:
    void keep(Message message, QWebSocket &socket);
    void sendQueued(QWebSocket &socket);

    QNetworkRequest m_request;
    std::mutex m_mutex; // guards the rest
    std::condition_variable m_progress;
    std::deque<Message> m_incoming;
    std::size_t m_incomingBytes = 0;
    std::deque<Message> m_outgoing;
    bool m_isAwaited = true;
    bool m_stopping = false;
};

} // namespace vitrine::ui
