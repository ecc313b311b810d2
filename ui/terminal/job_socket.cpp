#include "ui/terminal/job_socket.h"

#include "ui/screen/socket_bridge.h"

#include <QWebSocket>

#include <utility>

namespace vitrine::ui {
namespace {

constexpr std::size_t maxIncomingBytes = 128 << 10;
constexpr std::size_t bytesPerMessage = 64; // what an empty one costs
constexpr qint64 maxMessageBytes = 16 << 20;
// Output can ask for replies, and then never read them.
constexpr qint64 maxUnsentBytes = 8 << 20;

} // namespace

JobSocket::JobSocket(const QNetworkRequest &request)
    : m_request(request)
{}

JobSocket::~JobSocket()
{
    {
        const std::lock_guard lock(m_mutex);
        m_stopping = true;
    }
    m_progress.notify_one();
    quit();
    wait();
}

void JobSocket::send(Message message)
{
    {
        const std::lock_guard lock(m_mutex);
        m_outgoing.push_back(std::move(message));
    }
    m_progress.notify_one();
    emit queued();
}

std::optional<JobSocket::Message> JobSocket::take()
{
    const std::lock_guard lock(m_mutex);
    m_isAwaited = m_incoming.empty();
    if (m_isAwaited)
        return std::nullopt;
    Message message = std::move(m_incoming.front());
    m_incoming.pop_front();
    m_incomingBytes -= message.bytes.size() + bytesPerMessage;
    m_progress.notify_one();
    return message;
}

void JobSocket::run()
{
    QWebSocket socket;
    QObject links; // ends the connections below before the socket is destroyed
    connect(this, &JobSocket::queued, &links, [&] { sendQueued(socket); });
    connect(&socket, &QWebSocket::connected, &links, [&] {
        emit opened();
        sendQueued(socket);
    });
    connect(&socket, &QWebSocket::binaryMessageReceived, &links,
            [&](const QByteArray &bytes) { keep({bytes.toStdString()}, socket); });
    connect(&socket, &QWebSocket::textMessageReceived, &links, [&](const QString &text) {
        keep({text.toStdString(), true}, socket);
    });
    connect(&socket, &QWebSocket::stateChanged, &links, [this](QAbstractSocket::SocketState state) {
        if (state == QAbstractSocket::UnconnectedState)
            quit();
    });
    openSocket(socket, m_request, maxMessageBytes);
    exec();
    sendQueued(socket);
    socket.close();
}

// Input goes out while it waits: the person's Ctrl+C must not queue behind the flood that it is meant to end.
void JobSocket::keep(Message message, QWebSocket &socket)
{
    std::unique_lock lock(m_mutex);
    if (m_stopping)
        return;
    m_incomingBytes += message.bytes.size() + bytesPerMessage;
    m_incoming.push_back(std::move(message));
    if (std::exchange(m_isAwaited, false))
        emit arrived();
    const auto mayGoOn = [this] { return m_stopping || m_incomingBytes <= maxIncomingBytes; };
    do {
        m_progress.wait(lock, [&] { return mayGoOn() || !m_outgoing.empty(); });
        lock.unlock();
        sendQueued(socket);
        lock.lock();
    } while (!mayGoOn() && socket.isValid());
}

void JobSocket::sendQueued(QWebSocket &socket)
{
    if (socket.state() != QAbstractSocket::ConnectedState)
        return;
    std::unique_lock lock(m_mutex);
    const std::deque<Message> messages = std::exchange(m_outgoing, {});
    lock.unlock();
    for (const Message &message : messages) {
        if (message.isText)
            socket.sendTextMessage(QString::fromStdString(message.bytes));
        else if (socket.bytesToWrite() < maxUnsentBytes)
            socket.sendBinaryMessage(QByteArray::fromStdString(message.bytes));
    }
    if (!messages.empty())
        socket.flush();
}

} // namespace vitrine::ui
