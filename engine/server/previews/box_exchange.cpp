#include "server/previews/box_exchange.h"

#include "core/text.h"
#include "transport/response_reader.h"

#include <array>
#include <cerrno>
#include <sys/socket.h>

namespace vitrine {
namespace {

Error broken(std::string message)
{
    return {ErrorCode::Unavailable, std::move(message), "Look at the server's log in the box."};
}

// It owns itself until the head has come. From then on it is the response's body, and ends with that.
class Exchange : public ByteSource, public std::enable_shared_from_this<Exchange>
{
public:
    Exchange(EventLoop &loop, BoxExchange request, Done<HttpResponse> done)
        : m_loop(loop)
        , m_request(std::move(request))
        , m_unsent(std::move(m_request.head.bytes))
        , m_reader(m_request.isHead)
        , m_answer(std::move(done))
    {}

    void start()
    {
        m_cancelled = m_request.cancellation.whenCancelled([self = shared_from_this()] { self->stop(); });
        awaitBytes(previewHeadTimeout);
        send();
    }

    void read(Done<std::string> done) override
    {
        if (!m_piece.empty() || m_reader.isComplete())
            return done(std::exchange(m_piece, {}));
        if (m_failure)
            return done(*m_failure);
        m_waiting = std::move(done);
        awaitBytes(previewStallTimeout);
    }

private:
    // A server may answer without reading everything, so a failure here is left for the reading to find.
    void send()
    {
        const ssize_t count = ::send(socket(), m_unsent.data(), m_unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count < 0 && errno != EAGAIN)
            return m_writable.reset();
        m_unsent.erase(0, std::max<ssize_t>(count, 0));
        if (!m_unsent.empty()) {
            if (!m_writable)
                m_writable = m_loop.whenWritable(socket(), [this] { shared_from_this()->send(); });
            return;
        }
        m_writable.reset();
        if (const std::shared_ptr<ByteSource> body = m_request.body) {
            body->read([weak = weak_from_this()](Result<std::string> piece) {
                if (const auto self = weak.lock(); self && self->m_request.body)
                    self->forward(std::move(piece));
            });
        }
    }

    void forward(Result<std::string> piece)
    {
        if (!piece)
            return fail(piece.error());
        if (piece->empty())
            m_request.body.reset();
        m_unsent = m_request.head.isChunked ? concat(chunkHead(piece->size()), *piece, "\r\n") : piece.take();
        m_request.used();
        if (m_answer)
            limitWait(previewHeadTimeout);
        send();
    }

    void awaitBytes(Millis patience)
    {
        m_readable = m_loop.whenReadable(socket(), [this] { shared_from_this()->receive(); });
        limitWait(patience);
    }

    void limitWait(Millis patience)
    {
        m_deadline = m_loop.after(patience, [this] {
            shared_from_this()->fail(broken("The server in the box has not answered for too long."));
        });
    }

    void receive()
    {
        std::array<char, 65536> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
        const ssize_t count = recv(socket(), block.data(), block.size(), MSG_DONTWAIT);
        if (count < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        if (count < 0 || (count == 0 && !m_reader.finish()))
            return fail(broken("The server in the box closed the connection before its answer was complete."));
        Result<std::string> piece = m_reader.feed({block.data(), std::size_t(count)});
        if (!piece)
            return fail(broken(piece.error().message));
        m_piece = piece.take();
        if (m_answer ? !m_reader.hasHead() : m_piece.empty() && !m_reader.isComplete())
            return;
        m_readable.reset();
        m_deadline.reset();
        m_request.used();
        if (m_answer)
            answer();
        else
            std::exchange(m_waiting, nullptr)(std::exchange(m_piece, {}));
    }

    void answer()
    {
        HttpResponse response{.status = m_reader.status(), .headers = m_reader.headers(), .isRelayed = true};
        if (response.status == 101 && !m_request.wantsWebSocket)
            return fail(broken("The server in the box switched to a protocol that was not asked for."));
        const Done<HttpResponse> done = std::exchange(m_answer, nullptr);
        m_cancelled.reset();
        if (response.status == 101) {
            stop();
            response.tunnel = std::make_shared<Tunnel>(
                Tunnel{std::move(m_request.socket), m_reader.takeRest(), std::move(m_request.used)});
        } else if (response.status != 204 && response.status != 304) {
            response.streamSize = m_reader.contentLength();
            response.stream = shared_from_this();
        }
        done(std::move(response));
    }

    void fail(const Error &error)
    {
        stop();
        m_failure = error;
        if (m_answer)
            std::exchange(m_answer, nullptr)(error);
        else if (m_waiting)
            std::exchange(m_waiting, nullptr)(error);
    }

    void stop()
    {
        m_request.body.reset();
        for (Registration *wait : {&m_readable, &m_writable, &m_deadline, &m_cancelled})
            wait->reset();
    }

    int socket() const { return m_request.socket.get(); }

    EventLoop &m_loop;
    BoxExchange m_request;
    std::string m_unsent;
    ResponseReader m_reader;
    std::string m_piece;
    std::optional<Error> m_failure;
    Done<HttpResponse> m_answer;
    Done<std::string> m_waiting;
    Registration m_readable;
    Registration m_writable;
    Registration m_deadline;
    Registration m_cancelled;
};

} // namespace

void exchangeWithBox(EventLoop &loop, BoxExchange exchange, Done<HttpResponse> done)
{
    if (!exchange.cancellation.isCancelled())
        std::make_shared<Exchange>(loop, std::move(exchange), std::move(done))->start();
}

} // namespace vitrine
