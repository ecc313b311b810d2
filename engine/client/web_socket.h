// The client's end of one of the engine's WebSockets, for a program that has its own poll loop.
#pragma once

#include "client/endpoint.h"
#include "client/http_connection.h"
#include "core/json.h"
#include "core/streams.h"
#include "core/unique_fd.h"

#include <memory>

struct wslay_event_context;

namespace vitrine {

class WebSocketClient
{
public:
    // Blocks until the engine has agreed, or has said why not.
    static Result<std::unique_ptr<WebSocketClient>> open(const Endpoint &endpoint, const Route &route, Json arguments);
    ~WebSocketClient();

    int fd() const { return m_socket.get(); }
    void send(const MessageStream::Message &message);
    // Then call flush() when the descriptor is writable.
    bool hasUnsent() const;
    void flush();
    // What has arrived, without waiting. Fails once the connection has ended.
    Result<std::vector<MessageStream::Message>> receive();

private:
    friend struct WebSocketCallbacks;
    explicit WebSocketClient(ServerSocket socket);

    ServerSocket m_socket;
    wslay_event_context *m_context = nullptr;
    std::vector<MessageStream::Message> m_received;
};

} // namespace vitrine
