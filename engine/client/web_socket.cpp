#include "client/web_socket.h"

#include "client/wire.h"
#include "core/ids.h"
#include "core/text.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <poll.h>
#include <sys/socket.h>
#include <wslay/wslay.h>

namespace vitrine {
namespace {

constexpr std::size_t maxHeadBytes = 64 << 10;

Error lost()
{
    return {ErrorCode::Unavailable, "The connection to the engine was lost.", "Check that it is running."};
}

// Takes nothing that follows the head, which is already the first message.
Result<std::string> readHead(int socket)
{
    std::string head;
    std::array<char, 4096> block{};
    while (!head.ends_with("\r\n\r\n")) {
        pollfd readable{socket, POLLIN, 0};
        const ssize_t seen = TEMP_FAILURE_RETRY(poll(&readable, 1, 60'000)) == 1
                                 ? recv(socket, block.data(), block.size(), MSG_PEEK)
                                 : -1;
        if (seen <= 0 || head.size() > maxHeadBytes)
            return lost();
        const std::size_t before = head.size();
        head.append(block.data(), seen);
        if (const std::size_t end = head.find("\r\n\r\n"); end != std::string::npos)
            head.resize(end + 4);
        recv(socket, block.data(), head.size() - before, 0);
    }
    return head;
}

Error refusal(int socket, std::string_view head)
{
    const int status = int(parseInteger(head.substr(std::min<std::size_t>(9, head.size()), 3)).value_or(0));
    std::string body;
    std::array<char, 4096> block{};
    for (pollfd readable{socket, POLLIN, 0};
         !Json::parse(body) && body.size() < maxHeadBytes && poll(&readable, 1, 5000) == 1;) {
        const ssize_t count = recv(socket, block.data(), block.size(), 0);
        if (count <= 0)
            break;
        body.append(block.data(), count);
    }
    const Result<Json> answer = decodeAnswer(status, body);
    return answer ? lost() : answer.error();
}

} // namespace

struct WebSocketCallbacks
{
    static ssize_t outcome(wslay_event_context *context, ssize_t count)
    {
        if (count > 0)
            return count;
        wslay_event_set_error(context,
                              count < 0 && errno == EAGAIN ? WSLAY_ERR_WOULDBLOCK : WSLAY_ERR_CALLBACK_FAILURE);
        return -1;
    }

    static ssize_t receive(wslay_event_context *context, std::uint8_t *bytes, std::size_t size, int, void *user)
    {
        // One message at a time is read ahead, so that a slow consumer holds back the engine.
        const auto *client = static_cast<WebSocketClient *>(user);
        errno = EAGAIN;
        return outcome(context, client->m_received.empty() ? recv(client->fd(), bytes, size, 0) : -1);
    }

    static ssize_t send(wslay_event_context *context, const std::uint8_t *bytes, std::size_t size, int flags,
                        void *user)
    {
        const int more = (flags & WSLAY_MSG_MORE) != 0 ? MSG_MORE : 0;
        return outcome(context, ::send(static_cast<WebSocketClient *>(user)->fd(), bytes, size, MSG_NOSIGNAL | more));
    }

    static int mask(wslay_event_context *, std::uint8_t *bytes, std::size_t size, void *)
    {
        std::memcpy(bytes, randomBytes(size).data(), size);
        return 0;
    }

    static void message(wslay_event_context *, const wslay_event_on_msg_recv_arg *received, void *user)
    {
        if (!wslay_is_ctrl_frame(received->opcode)) {
            static_cast<WebSocketClient *>(user)->m_received.push_back(
                {{reinterpret_cast<const char *>(received->msg), received->msg_length},
                 received->opcode == WSLAY_TEXT_FRAME});
        }
    }
};

WebSocketClient::WebSocketClient(ServerSocket socket)
    : m_socket(std::move(socket))
{
    const wslay_event_callbacks callbacks{.recv_callback = WebSocketCallbacks::receive,
                                          .send_callback = WebSocketCallbacks::send,
                                          .genmask_callback = WebSocketCallbacks::mask,
                                          .on_msg_recv_callback = WebSocketCallbacks::message};
    wslay_event_context_client_init(&m_context, &callbacks, this);
    wslay_event_config_set_max_recv_msg_length(m_context, 16 << 20);
}

WebSocketClient::~WebSocketClient()
{
    wslay_event_context_free(m_context);
}

Result<std::unique_ptr<WebSocketClient>> WebSocketClient::open(const Endpoint &endpoint, const Route &route,
                                                               Json arguments)
{
    const std::optional<HttpUrl> url = parseHttpUrl(endpoint.url);
    if (!url)
        return invalidArgument(concat(inQuotes(endpoint.url), " is not an engine's URL."), "Check VITRINE_URL.");
    ServerSocket socket = TRY(HttpConnection(*url, endpoint.trust, -1)
                                  .sendAndDetach({"GET",
                                                  url->path + encodeCall(route, std::move(arguments)).target,
                                                  {{"Authorization", "Bearer " + endpoint.token},
                                                   {"Connection", "Upgrade"},
                                                   {"Upgrade", "websocket"},
                                                   {"Sec-WebSocket-Version", "13"},
                                                   {"Sec-WebSocket-Key", toBase64(randomBytes(16))}}}));
    if (const std::string head = TRY(readHead(socket.get())); !head.starts_with("HTTP/1.1 101"))
        return refusal(socket.get(), head);
    return std::unique_ptr<WebSocketClient>(new WebSocketClient(std::move(socket)));
}

void WebSocketClient::send(const MessageStream::Message &message)
{
    const wslay_event_msg queued{std::uint8_t(message.isText ? WSLAY_TEXT_FRAME : WSLAY_BINARY_FRAME),
                                 reinterpret_cast<const std::uint8_t *>(message.bytes.data()), message.bytes.size()};
    wslay_event_queue_msg(m_context, &queued);
    flush();
}

bool WebSocketClient::hasUnsent() const
{
    return wslay_event_want_write(m_context) != 0;
}

// A failure shows in receive(), after what the engine had still to say.
void WebSocketClient::flush()
{
    if (wslay_event_send(m_context) != 0)
        wslay_event_shutdown_write(m_context);
}

Result<std::vector<MessageStream::Message>> WebSocketClient::receive()
{
    const bool isOpen = wslay_event_recv(m_context) == 0 && wslay_event_want_read(m_context) != 0;
    if (m_received.empty() && !isOpen)
        return lost();
    return std::exchange(m_received, {});
}

} // namespace vitrine
