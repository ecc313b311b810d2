// One request to a server in a box, and its response. Both bodies are streamed, and at the same time.
#pragma once

#include "server/previews/preview_rules.h"

namespace vitrine {

// Until the whole head has come. A first page may have to be compiled, and a long poll waits on purpose.
constexpr Millis previewHeadTimeout = 5min;
// For each pause in a body, which may be a quiet stream of events.
constexpr Millis previewStallTimeout = 30min;

struct BoxExchange
{
    UniqueFd socket;
    BoxRequestHead head;
    std::shared_ptr<ByteSource> body; // null for none
    bool isHead = false;
    bool wantsWebSocket = false;
    Cancellation cancellation;
    // Called as bytes move for the browser. It is kept for as long as the socket is.
    std::function<void()> used;
};

// Completes with the server's status and headers as it sent them, and a stream or a tunnel for the rest. It does not
// complete once it is cancelled.
void exchangeWithBox(EventLoop &loop, BoxExchange exchange, Done<HttpResponse> done);

} // namespace vitrine
