// Carries bytes between a WebSocket and a plain socket, on a thread of its own, as libvncclient knows only the latter.
#pragma once

#include "core/unique_fd.h"

#include <QNetworkRequest>
#include <QThread>

class QWebSocket;

namespace vitrine::ui {

// Opens one of the engine's WebSockets, from EngineClient::request(), on any thread.
void openSocket(QWebSocket &socket, QNetworkRequest request, qint64 maxMessageBytes);

// When either side ends, it closes the other.
class SocketBridge : public QThread
{
public:
    SocketBridge(const QNetworkRequest &request, UniqueFd socket);
    ~SocketBridge() override;

protected:
    void run() override;

private:
    QNetworkRequest m_request;
    UniqueFd m_socket;
};

} // namespace vitrine::ui
