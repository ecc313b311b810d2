// Serves HTTP/1.1 and WebSockets, on one thread that it shares with an event loop.
#pragma once

#include "server/http/message.h"

namespace vitrine {

constexpr Millis httpRequestTimeout = 30s; // for all the headers, and for each pause in a body
constexpr Millis httpIdleTimeout = 120s;   // between requests
constexpr std::size_t httpMaxHeaderBytes = 32 << 10;

struct TlsIdentity;

class HttpServer
{
public:
    HttpServer(EventLoop &loop, UniqueFd listening, int maxBodyMb, HttpRouter router);
    // Closes every connection, which cancels the requests that are under way.
    ~HttpServer();

    // Both hold for what comes from now on. `identity` must outlive the server, and may be replaced in place.
    void setMaxBodyMb(int maxBodyMb);
    void useTls(const TlsIdentity &identity);

    // Serves, and runs the event loop, until stop().
    void run();
    // Any thread may call this, also before run().
    void stop();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace vitrine
