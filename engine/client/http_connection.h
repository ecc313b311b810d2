// A blocking HTTP/1.1 connection that is kept open between requests.
#pragma once

#include "core/fields.h"
#include "core/unique_fd.h"
#include "protocol/address.h"

namespace vitrine {

// Whether this is the error of a wait that the interrupt descriptor ended.
bool isInterruption(const Error &error);
// Fails with that error as soon as `interrupt`, which may be -1, is readable.
Result<void> pauseFor(Millis duration, int interrupt);

class HttpConnection
{
public:
    struct Request
    {
        std::string method;
        std::string target;
        StringMap headers;
        std::string body;
    };
    // Takes each piece of the body as it arrives, and returns false when it wants no more.
    using Sink = std::function<Result<bool>(int status, std::string_view piece)>;

    // Every wait ends when `interrupt` becomes readable; -1 is none.
    HttpConnection(Authority server, int interrupt);

    // Returns the status. Never sends a request twice. A failure of the connection is Unavailable.
    Result<int> exchange(const Request &request, const Sink &sink);
    // Whether the last exchange failed for want of a connection, and if so whether the server may have the request.
    enum class Loss { None, BeforeSending, AfterSending };
    Loss loss() const { return m_loss; }

private:
    Result<void> connect();
    Result<void> send(std::string_view bytes);
    Result<int> receive(const Sink &sink);
    Error lost(Loss loss, std::string_view reason);

    Authority m_server;
    int m_interrupt;
    UniqueFd m_socket;
    std::chrono::nanoseconds m_idleSince{};
    Loss m_loss = Loss::None;
};

} // namespace vitrine
