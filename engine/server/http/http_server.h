// Serves HTTP/1.1 and WebSockets, on one thread that it shares with an event loop.
#pragma once

#include "server/http/message.h"

namespace vitrine {

constexpr Millis httpRequestTimeout = 30s; // for all the headers, and for each pause in a body
constexpr Millis httpIdleTimeout = 120s;   // between requests
constexpr std::size_t httpMaxHeaderBytes = 32 << 10;

class HttpServer
{
public:
    HttpServer(EventLoop &loop, UniqueFd listening, int maxBodyMb, HttpRouter router);
    // Closes every connection, which cancels the requests that are under way.
    ~HttpServer();

    // Serves, and runs the event loop, until stop().
    void run();
    // Any thread may call this, also before run().
    void stop();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace vitrine
