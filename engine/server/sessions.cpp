#include "server/sessions.h"

#include "core/ids.h"
#include "core/text.h"
#include "server/access.h"

#include <algorithm>

namespace vitrine {
namespace {

// Stands between a stream and its reader, and gives the reader the end (an empty Piece) once `ended` is cancelled.
template<class Piece>
class ReadGate
{
public:
    explicit ReadGate(const Cancellation &ended)
        : m_ended(ended)
        , m_watch(ended.whenCancelled([this] { answer(Piece()); }))
    {}

    bool isOpen() const { return !m_ended.isCancelled(); }

    template<class Stream>
    void read(Stream &stream, Done<Piece> done)
    {
        m_reader = std::move(done);
        if (isOpen())
            stream.read(m_guard([this](Result<Piece> piece) { answer(std::move(piece)); }));
        else
            answer(Piece());
    }

private:
    void answer(Result<Piece> piece)
    {
        if (m_reader)
            std::exchange(m_reader, nullptr)(std::move(piece));
    }

    Cancellation m_ended;
    Done<Piece> m_reader;
    Registration m_watch;
    Guard m_guard;
};

class GatedSource : public ByteSource
{
public:
    GatedSource(std::shared_ptr<ByteSource> source, const Cancellation &ended)
        : m_source(std::move(source))
        , m_gate(ended)
    {}

    void read(Done<std::string> done) override { m_gate.read(*m_source, std::move(done)); }

private:
    std::shared_ptr<ByteSource> m_source;
    ReadGate<std::string> m_gate;
};

class GatedStream : public MessageStream
{
public:
    GatedStream(std::shared_ptr<MessageStream> stream, const Cancellation &ended)
        : m_stream(std::move(stream))
        , m_gate(ended)
    {}

    void read(Done<std::optional<Message>> done) override { m_gate.read(*m_stream, std::move(done)); }
    void write(Message message, Done<void> done) override
    {
        if (m_gate.isOpen())
            m_stream->write(std::move(message), std::move(done));
        else
            done(Error{ErrorCode::Unauthorized, "The session has ended."});
    }

private:
    std::shared_ptr<MessageStream> m_stream;
    ReadGate<std::optional<Message>> m_gate;
};

} // namespace

std::string Sessions::add(std::list<Key> &keys, Millis lifetime)
{
    if (keys.size() >= maxKept)
        remove(keys, std::string(keys.front().secret));
    std::string secret = toHex(randomBytes(32));
    // The timer stands still while the machine sleeps, so the time of day is checked as well.
    keys.push_back({secret, m_loop.clock().now() + lifetime, Cancellation(),
                    m_loop.after(lifetime, [this, &keys, secret] { remove(keys, secret); })});
    return secret;
}

void Sessions::endAll()
{
    m_codes.clear();
    while (!m_sessions.empty())
        end(std::string(m_sessions.front().secret));
}

bool Sessions::remove(std::list<Key> &keys, std::string_view secret)
{
    const auto found =
        std::find_if(keys.begin(), keys.end(), [secret](const Key &key) { return matchesSecret(secret, key.secret); });
    if (found == keys.end())
        return false;
    const Key key = std::move(*found);
    keys.erase(found);
    key.ended.cancel();
    return m_loop.clock().now() < key.expiresAt;
}

Result<std::string> Sessions::redeem(std::string_view code)
{
    if (!remove(m_codes, code)) {
        return Error{ErrorCode::Unauthorized, "This sign-in link has been used, or has expired.",
                     "Run `vitrine login` for a new one."};
    }
    return add(m_sessions, sessionLifetime);
}

std::optional<Cancellation> Sessions::find(std::string_view token) const
{
    for (const Key &key : m_sessions) {
        if (matchesSecret(token, key.secret) && m_loop.clock().now() < key.expiresAt)
            return key.ended;
    }
    return std::nullopt;
}

bool isOpenToSessions(const Route &route)
{
    using namespace operations;
    constexpr std::string_view names[] = {list.name,          status.name,       events.name,
                                          screen.name,        takeControl.name,  handBack.name,
                                          readClipboard.name, setClipboard.name, takeoverRecording.name,
                                          pauseRecording.name};
    return route.role == Role::Anyone || std::find(std::begin(names), std::end(names), route.name) != std::end(names);
}

void endWith(Reply &reply, const Cancellation &ended)
{
    if (reply.download)
        reply.download->body = std::make_shared<GatedSource>(std::move(reply.download->body), ended);
    if (reply.webSocket)
        reply.webSocket->stream = std::make_shared<GatedStream>(std::move(reply.webSocket->stream), ended);
}

} // namespace vitrine
