// An HTTP request and its response, free of the library that carries them.
#pragma once

#include "core/cancellation.h"
#include "core/fields.h"
#include "core/streams.h"

namespace vitrine {

struct HttpRequest
{
    std::string method;
    std::string path;      // still percent-encoded
    std::string query;     // likewise, without the "?"
    StringMap headers;     // names in lower case
    std::string localHost; // the address at which the client reached this machine
    bool isSecure = false; // it came over TLS
    bool wantsWebSocket = false;
    bool hasBody = false; // known before `body` is read
    std::string body;
    std::shared_ptr<ByteSource> upload; // instead of `body`, for a handler that streams it
    Cancellation cancellation;          // cancelled when the client leaves before it has the whole response

    // Empty when there is none. `name` is in lower case.
    std::string_view header(std::string_view name) const;
};

// Another server's socket, after it has agreed to a WebSocket. The bytes then pass both ways as they are.
struct Tunnel
{
    UniqueFd socket;
    std::string received; // what it has sent after its head
    std::function<void()> clientSpoke;
};

// Holds `body`, `stream`, `webSocket` or `tunnel`.
struct HttpResponse
{
    int status = 200;
    StringMap headers;
    std::string body;
    std::shared_ptr<ByteSource> stream;
    std::optional<std::int64_t> streamSize; // without it the stream is sent in chunks
    std::shared_ptr<MessageStream> webSocket;
    std::shared_ptr<Tunnel> tunnel;
    bool isRelayed = false; // another server's: it gets no headers but its framing, and the upload goes on beside it
};

// May be called at once or later, and does nothing once the client has left.
using Respond = std::function<void(HttpResponse)>;
using HttpHandler = std::function<void(const HttpRequest &, Respond)>;

// What becomes of a request, decided from its headers: the body is read only for a handler.
struct Admission
{
    HttpHandler handler;
    HttpResponse refusal;     // sent when there is no handler
    bool streamsBody = false; // the handler is called at once, and reads a body of any size from `upload`
};
using HttpRouter = std::function<Admission(const HttpRequest &)>;

HttpResponse jsonResponse(const Json &json, int status = 200);
HttpResponse streamResponse(std::string contentType, std::shared_ptr<ByteSource> stream);
HttpResponse errorResponse(const Error &error);
// {"error": {...}}, always with a hint.
Json errorObject(Error error);
// What goes before `size` bytes of a chunked body.
std::string chunkHead(std::size_t size);
// Fails on a "%" that two hexadecimal digits do not follow.
Result<std::string> percentDecoded(std::string_view text);

} // namespace vitrine
