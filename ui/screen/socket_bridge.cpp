#include "ui/screen/socket_bridge.h"

#include "ui/session/engine_client.h"
#include "ui/session/engine_trust.h"

#include <QLocalSocket>
#include <QNetworkProxy>
#include <QWebSocket>

namespace vitrine::ui {
namespace {

// More than two raw frames of the largest screen. RFB sends a frame only when asked, so a server past this is broken.
constexpr qint64 maxBacklogBytes = 80 << 20;

} // namespace

void openSocket(QWebSocket &socket, QNetworkRequest request, qint64 maxMessageBytes)
{
    QUrl url = request.url();
    trustEngineCertificate(socket);
    socket.setProxy(proxyFor(url));
    socket.setMaxAllowedIncomingFrameSize(maxMessageBytes);
    socket.setMaxAllowedIncomingMessageSize(maxMessageBytes);
    url.setScheme(url.scheme() == "https" ? "wss" : "ws");
    request.setUrl(url);
    socket.open(request);
}

SocketBridge::SocketBridge(const QNetworkRequest &request, UniqueFd socket)
    : m_request(request)
    , m_socket(std::move(socket))
{
    start();
}

SocketBridge::~SocketBridge()
{
    quit();
    wait();
}

void SocketBridge::run()
{
    QLocalSocket local;
    local.setSocketDescriptor(m_socket.release());
    QWebSocket remote;
    QObject links; // ends the connections below before either socket is destroyed

    connect(&remote, &QWebSocket::binaryMessageReceived, &links, [&](const QByteArray &bytes) {
        local.write(bytes);
        local.flush();
        if (local.bytesToWrite() > maxBacklogBytes)
            quit();
    });
    connect(&local, &QLocalSocket::readyRead, &links, [&] {
        remote.sendBinaryMessage(local.readAll());
        remote.flush();
    });
    connect(&remote, &QWebSocket::stateChanged, &links, [this](QAbstractSocket::SocketState state) {
        if (state == QAbstractSocket::UnconnectedState)
            quit();
    });
    connect(&local, &QLocalSocket::disconnected, &links, [this] { quit(); });

    openSocket(remote, m_request, maxBacklogBytes);
    exec();

    // The last bytes are often the release of a held key.
    local.waitForReadyRead(0);
    remote.close();
    local.abort();
}

} // namespace vitrine::ui
