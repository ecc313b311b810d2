#include "ui/terminal/job_link.h"

#include "ui/session/engine_client.h"
#include "ui/terminal/job_socket.h"

#include <QDeadlineTimer>

#include <utility>

namespace vitrine::ui {
namespace {

constexpr Millis sliceTime = 5ms;
constexpr std::size_t pieceBytes = 512;
constexpr qsizetype maxInputBytes = 256 << 10;
constexpr int maxErrors = 3;

} // namespace

JobLink::JobLink(const EngineClient &client, StreamRequest request)
    : m_client(client)
    , m_request(std::move(request))
{
    m_request.passive = true;
    m_nextSlice.setSingleShot(true);
    m_nextAttempt.setSingleShot(true);
    connect(&m_nextSlice, &QTimer::timeout, this, &JobLink::drain);
    connect(&m_nextAttempt, &QTimer::timeout, this, &JobLink::open);
    open();
}

JobLink::~JobLink() = default;

void JobLink::open()
{
    m_isClosed = false;
    m_socket = std::make_unique<JobSocket>(m_client.request(operations::stream, toJson(m_request)));
    // The socket is the context, so that nothing of it arrives once it has been replaced.
    JobSocket *socket = m_socket.get();
    connect(socket, &JobSocket::opened, socket, [this] { setLost(false); });
    connect(socket, &JobSocket::arrived, socket, [this] { m_nextSlice.start(0); });
    connect(socket, &JobSocket::finished, socket, [this] {
        m_isClosed = true;
        m_nextSlice.start(0);
    });
    socket->start();
}

void JobLink::write(const QByteArray &input)
{
    for (qsizetype at = 0; m_socket && !m_isLost && at < input.size(); at += maxInputBytes)
        m_socket->send({input.mid(at, maxInputBytes).toStdString()});
}

void JobLink::send(const StreamControl &control)
{
    if (m_socket && !m_isLost)
        m_socket->send({toJson(control).dump(), true});
}

void JobLink::drain()
{
    const QDeadlineTimer slice(sliceTime, Qt::PreciseTimer);
    while (m_socket) {
        if (slice.hasExpired())
            return m_nextSlice.start(0);
        if (m_handedOver < m_piece.size()) {
            const std::string_view bytes = std::string_view(m_piece).substr(m_handedOver, pieceBytes);
            m_handedOver += bytes.size();
            m_request.offset += std::int64_t(bytes.size());
            m_failures = m_errors = 0;
            emit output(bytes);
        } else if (std::optional<JobSocket::Message> message = m_socket->take(); message && message->isText) {
            takeText(message->bytes);
        } else if (message) {
            m_piece = std::move(message->bytes);
            m_handedOver = 1; // which of the two streams it is from
        } else if (m_isClosed) {
            m_socket.reset();
            m_nextAttempt.start(qMin<Millis>(3s, 200ms * ++m_failures));
            setLost(true);
        } else {
            return;
        }
    }
}

// An error may be only that of some input, which came as the command ended. The next connection then has its end.
void JobLink::takeText(const std::string &text)
{
    const Json message = Json::parse(text).valueOr({});
    const Result<ExecResult> end =
        message["type"].toString() == "exit" ? fromJson<ExecResult>(message) : errorFromJson(message["error"]);
    if (!end && end.error().code != ErrorCode::NotFound && end.error().code != ErrorCode::BoxStopped
        && ++m_errors < maxErrors)
        return;
    m_socket.reset();
    emit ended(end);
}

void JobLink::setLost(bool lost)
{
    if (std::exchange(m_isLost, lost) != lost)
        emit connectionChanged();
}

} // namespace vitrine::ui
