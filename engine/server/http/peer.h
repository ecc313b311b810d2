// What the HTTP server shares with its connections.
#pragma once

#include "server/http/message.h"

#include <set>

namespace boost::asio {
class io_context;
}

namespace vitrine {

// One client's connection.
class Peer
{
public:
    virtual ~Peer() = default;
    // Ends it, and takes it out of HttpContext::peers.
    virtual void close() = 0;
};

struct HttpContext
{
    boost::asio::io_context &io;
    EventLoop &loop;
    int maxBodyMb = 0;
    HttpRouter router;
    std::set<std::shared_ptr<Peer>> peers;

    std::size_t maxBodyBytes() const { return std::size_t(maxBodyMb) << 20U; }
};

void serveHttp(HttpContext &context, UniqueFd socket);
// Answers `request` with the handshake, then carries messages between the socket and `stream`.
void serveWebSocket(HttpContext &context, UniqueFd socket, const HttpRequest &request,
                    std::shared_ptr<MessageStream> stream);

} // namespace vitrine
