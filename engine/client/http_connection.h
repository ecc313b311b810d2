// A blocking HTTP/1.1 connection, plain or over TLS, that is kept open between requests.
#pragma once

#include "core/fields.h"
#include "core/unique_fd.h"
#include "protocol/address.h"
#include "transport/trust.h"

#include <memory>

namespace vitrine {

class TlsCarrier;

// A non-blocking socket that leads to a server. With TLS, it does for as long as the carrier lives.
struct ServerSocket : UniqueFd
{
    std::shared_ptr<TlsCarrier> carrier;
};

// Whether this is the error of a wait that the interrupt descriptor ended.
bool isInterruption(const Error &error);
// Fails with that error as soon as `interrupt`, which may be -1, is readable.
Result<void> pauseFor(Millis duration, int interrupt);

class HttpConnection
{
public:
    using Write = std::function<Result<void>(std::string_view)>;
    struct Request
    {
        std::string method;
        std::string target;
        StringMap headers;
        std::string body;
        // Instead of `body`: writes one of any length. Writing fails once the server has answered.
        std::function<Result<void>(const Write &)> upload;
    };
    // Takes each piece of the body as it arrives, and returns false when it wants no more.
    using Sink = std::function<Result<bool>(int status, std::string_view piece)>;

    // Every wait ends when `interrupt` becomes readable; -1 is none.
    HttpConnection(HttpUrl server, Trust trust, int interrupt);

    // Returns the status. Never sends a request twice. A failure of the connection is Unavailable.
    Result<int> exchange(const Request &request, const Sink &sink);
    // For a request that upgrades the connection: the answer is the caller's to read, from the non-blocking socket.
    Result<ServerSocket> sendAndDetach(const Request &request);
    // Whether the last exchange failed for want of a connection, and if so whether the server may have the request.
    enum class Loss { None, BeforeSending, AfterSending };
    Loss loss() const { return m_loss; }

private:
    Result<void> connect();
    Result<ServerSocket> secure(UniqueFd socket);
    std::string encode(const Request &request) const;
    Result<void> send(std::string_view bytes);
    Result<void> sendChunks(const Request &request);
    Result<int> receive(const Sink &sink);
    Error lost(Loss loss, std::string_view reason);

    HttpUrl m_server;
    Trust m_trust;
    int m_interrupt;
    ServerSocket m_socket;
    std::chrono::nanoseconds m_idleSince{};
    Loss m_loss = Loss::None;
};

} // namespace vitrine
