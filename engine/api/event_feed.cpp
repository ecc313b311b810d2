#include "api/event_feed.h"

#include "core/ids.h"
#include "core/text.h"
#include "protocol/event_types.h"

namespace vitrine {
namespace {

constexpr std::size_t maxBacklogBytes = 4 << 20;
constexpr std::size_t maxPieceBytes = 64 << 10;
constexpr std::chrono::minutes resumableFor{5};
// Keeps proxies from closing a quiet stream.
constexpr Millis heartbeat = 30s;

std::string encode(const std::string &id, std::string_view type, const Json &data)
{
    return concat("id: ", id, "\nevent: ", type, "\ndata: ", data.dump(), "\n\n");
}

} // namespace

class EventFeed::Reader : public ByteSource
{
public:
    Reader(EventFeed &feed, std::optional<std::int64_t> next)
        : m_feed(feed)
        , m_next(next)
        , m_presence(feed.m_guard([&feed] { feed.readerLeft(); }))
    {}

    void read(Done<std::string> done) override
    {
        std::string piece = m_feed.takeFrom(m_next);
        if (!piece.empty() || !std::exchange(m_hasBegun, true))
            return done(piece.empty() ? std::string(": resumed\n\n") : std::move(piece));
        const auto answer = [this, done] {
            std::string next = m_feed.takeFrom(m_next);
            m_waiting.reset();
            m_timer.reset();
            done(next.empty() ? std::string(":\n\n") : std::move(next));
        };
        m_timer = m_feed.m_loop.after(heartbeat, answer);
        // In a later turn: the events of one change then travel together, and after the answer to whoever made it.
        m_waiting = m_feed.m_published.listen([this, answer] {
            m_timer = m_feed.m_loop.after(0ms, answer);
            m_waiting.reset();
        });
    }

private:
    EventFeed &m_feed;
    std::optional<std::int64_t> m_next;
    bool m_hasBegun = false;
    Registration m_presence;
    Registration m_waiting;
    Registration m_timer;
};

EventFeed::EventFeed(EventLoop &loop, std::function<std::vector<Registration>()> subscribe)
    : m_loop(loop)
    , m_subscribe(std::move(subscribe))
{}

std::string EventFeed::idOf(std::int64_t number) const
{
    return concat(m_series, '.', number);
}

void EventFeed::publish(std::string_view type, const Json &data)
{
    m_backlogBytes += m_backlog.emplace_back(encode(idOf(m_nextNumber++), type, data)).size();
    for (; m_backlogBytes > maxBacklogBytes; m_backlog.pop_front())
        m_backlogBytes -= m_backlog.front().size();
    m_published.notify();
}

std::shared_ptr<ByteSource> EventFeed::follow(const std::string &lastEventId)
{
    if (m_subscriptions.empty()) {
        m_series = newId("events");
        m_subscriptions = m_subscribe();
    }
    ++m_readers;
    m_pause.reset();
    const std::string prefix = m_series + '.';
    const auto last = lastEventId.starts_with(prefix) ? parseInteger(lastEventId.substr(prefix.size())) : std::nullopt;
    return std::make_shared<Reader>(*this, last && *last < m_nextNumber ? std::optional(*last + 1) : std::nullopt);
}

std::string EventFeed::takeFrom(std::optional<std::int64_t> &next) const
{
    const std::int64_t first = m_nextNumber - std::int64_t(m_backlog.size());
    if (!next || *next < first) {
        next = m_nextNumber;
        return encode(idOf(m_nextNumber - 1), events::reset, Json::object());
    }
    std::string piece;
    for (; *next < m_nextNumber && piece.size() < maxPieceBytes; ++*next)
        piece += m_backlog[*next - first];
    return piece;
}

void EventFeed::readerLeft()
{
    if (--m_readers > 0)
        return;
    m_pause = m_loop.after(resumableFor, [this] {
        m_subscriptions.clear();
        m_backlog.clear();
        m_backlogBytes = 0;
    });
}

} // namespace vitrine
