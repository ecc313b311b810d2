#include "client/http_connection.h"

#include "client/tls_carrier.h"
#include "core/text.h"
#include "core/unix_socket.h"
#include "transport/response_reader.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

namespace vitrine {
namespace {

constexpr Millis connectPatience = 10s;
constexpr Millis handshakePatience = 30s;
constexpr Millis forever = -1ms;
// Well short of the engine's own limit, so that it never closes a connection just as a request sets out.
constexpr Millis maxIdle = 20s;

// The events that occurred on `fd`; none when the time ran out.
Result<int> await(int fd, short events, Millis patience, int interrupt)
{
    std::array<pollfd, 2> watched{{{fd, events, 0}, {interrupt, POLLIN, 0}}};
    TRY(checked(TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), int(patience.count()))),
                "wait for the engine"));
    if (watched[1].revents != 0)
        return Error{ErrorCode::Unavailable, "Interrupted.", {}, {}, EINTR};
    return watched[0].revents;
}

// Zero, or the errno of the failure.
Result<int> connectTo(int socket, const addrinfo &address, int interrupt)
{
    if (::connect(socket, address.ai_addr, address.ai_addrlen) == 0)
        return 0;
    if (errno != EINPROGRESS)
        return int(errno);
    if (TRY(await(socket, POLLOUT, connectPatience, interrupt)) == 0)
        return ETIMEDOUT;
    int failure = 0;
    socklen_t size = sizeof failure;
    getsockopt(socket, SOL_SOCKET, SO_ERROR, &failure, &size);
    return failure;
}

} // namespace

bool isInterruption(const Error &error)
{
    return error.systemCode == EINTR;
}

Result<void> pauseFor(Millis duration, int interrupt)
{
    TRY(await(-1, 0, duration, interrupt));
    return {};
}

HttpConnection::HttpConnection(HttpUrl server, Trust trust, int interrupt)
    : m_server(std::move(server))
    , m_trust(std::move(trust))
    , m_interrupt(interrupt)
{}

Result<int> HttpConnection::exchange(const Request &request, const Sink &sink)
{
    m_loss = Loss::None;
    // Between requests, a readable socket is one that the server has closed.
    if (!m_socket || Clock().steady() - m_idleSince > maxIdle
        || TRY(await(m_socket.get(), POLLIN, 0ms, m_interrupt)) != 0)
        TRY(connect());

    Result<void> sent = send(encode(request));
    if (sent && request.upload)
        sent = sendChunks(request);
    Result<int> status = sent ? receive(sink) : sent.error();
    if (!status)
        m_socket = {};
    m_idleSince = Clock().steady();
    return status;
}

Result<ServerSocket> HttpConnection::sendAndDetach(const Request &request)
{
    TRY(connect());
    TRY(send(encode(request)));
    return std::move(m_socket);
}

std::string HttpConnection::encode(const Request &request) const
{
    std::string bytes =
        concat(request.method, ' ', request.target, " HTTP/1.1\r\nHost: ", m_server.authority.text(), "\r\n");
    for (const auto &[name, value] : request.headers)
        bytes += concat(name, ": ", std::string_view(value).substr(0, value.find_first_of("\r\n")), "\r\n");
    if (request.upload)
        bytes += "Transfer-Encoding: chunked\r\n";
    else if (request.method != "GET")
        bytes += concat("Content-Length: ", request.body.size(), "\r\n");
    return bytes.append("\r\n").append(request.body);
}

Result<void> HttpConnection::connect()
{
    m_socket = {};
    const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo *found = nullptr;
    if (const int code = getaddrinfo(m_server.authority.host.c_str(), concat(m_server.port()).c_str(), &wanted, &found))
        return lost(Loss::BeforeSending, gai_strerror(code));
    const std::unique_ptr<addrinfo, void (*)(addrinfo *)> owned(found, freeaddrinfo);

    int failure = 0;
    for (const addrinfo *address = found; address; address = address->ai_next) {
        UniqueFd candidate(socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
        failure = candidate ? TRY(connectTo(candidate.get(), *address, m_interrupt)) : errno;
        if (failure == 0) {
            const int on = 1;
            setsockopt(candidate.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
            setsockopt(candidate.get(), SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
            m_socket = m_server.secure ? TRY(secure(std::move(candidate))) : ServerSocket{std::move(candidate)};
            return {};
        }
    }
    return lost(Loss::BeforeSending, strerrordesc_np(failure));
}

Result<ServerSocket> HttpConnection::secure(UniqueFd socket)
{
    std::unique_ptr<TlsStream> stream = TRY(TlsStream::asClient(std::move(socket), m_server.authority.host));
    for (PumpEnd::Next next{}; (next = stream->handshake()) != PumpEnd::Next::Go;) {
        if (next == PumpEnd::Next::Ended) {
            Error error = lost(Loss::BeforeSending, concat("TLS failed (", stream->failure(), ")"));
            error.hint = "If it was started without --tls-cert, its URL begins with http://.";
            return error;
        }
        const short wanted = next == PumpEnd::Next::WhenReadable ? POLLIN : POLLOUT;
        if (TRY(await(stream->fd(), wanted, handshakePatience, m_interrupt)) == 0)
            return lost(Loss::BeforeSending, "it does not answer in TLS");
    }
    TRY(verifyChain(stream->peerChain(), m_server.authority.host, m_trust));
    auto [ours, carriers] = TRY(makeSocketPair());
    return ServerSocket{std::move(ours), std::make_shared<TlsCarrier>(std::move(stream), std::move(carriers))};
}

// A failure to write shows in the read that follows, which may yet find the server's reason for hanging up.
Result<void> HttpConnection::send(std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t count = ::send(m_socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count >= 0)
            bytes.remove_prefix(count);
        else if (errno != EAGAIN || (TRY(await(m_socket.get(), POLLIN | POLLOUT, forever, m_interrupt)) & POLLIN))
            break;
    }
    return {};
}

Result<void> HttpConnection::sendChunks(const Request &request)
{
    bool isAnswered = false;
    Result<void> written = request.upload([&](std::string_view piece) -> Result<void> {
        isAnswered = TRY(await(m_socket.get(), POLLIN, 0ms, m_interrupt)) != 0;
        if (isAnswered)
            return Error{ErrorCode::Unavailable, "The engine takes no more."};
        const std::array size{char(piece.size() >> 24U), char(piece.size() >> 16U), char(piece.size() >> 8U),
                              char(piece.size())};
        return piece.empty() ? Result<void>() : send(concat(toHex({size.data(), size.size()}), "\r\n", piece, "\r\n"));
    });
    if (isAnswered)
        return {};
    return written ? send("0\r\n\r\n") : written;
}

Result<int> HttpConnection::receive(const Sink &sink)
{
    ResponseReader reader;
    std::array<char, 65536> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
    bool wanted = true;
    while (wanted && !reader.isComplete()) {
        TRY(await(m_socket.get(), POLLIN, forever, m_interrupt));
        const ssize_t count = recv(m_socket.get(), block.data(), block.size(), 0);
        if (count < 0 && errno == EAGAIN)
            continue;
        if (count < 0)
            return lost(Loss::AfterSending, strerrordesc_np(errno));
        if (count == 0 && !reader.finish())
            return lost(Loss::AfterSending, "it closed the connection");
        const std::string body = TRY(reader.feed({block.data(), std::size_t(count)}));
        wanted = body.empty() || TRY(sink(reader.status(), body));
    }
    if (!reader.canReuse())
        m_socket = {};
    return reader.status();
}

Error HttpConnection::lost(Loss loss, std::string_view reason)
{
    m_loss = loss;
    return {ErrorCode::Unavailable,
            concat(loss == Loss::BeforeSending ? "Cannot reach" : "Lost", " the engine at ", m_server.authority.text(),
                   ": ", reason, "."),
            "Check that it is running, and that VITRINE_URL, if you set it, is its address."};
}

} // namespace vitrine
