// The server-sent events of GET /v1/events.
#pragma once

#include "core/json.h"
#include "core/notify.h"
#include "core/streams.h"

#include <deque>

namespace vitrine {

// All readers share one bounded backlog. One that falls off its end, or resumes from before it, gets a reset.
class EventFeed
{
public:
    // `subscribe` connects the feed to what it reports. Its registrations are held only while somebody is reading or
    // may soon resume, so an engine that nobody watches does no work for events.
    EventFeed(EventLoop &loop, std::function<std::vector<Registration>()> subscribe);

    void publish(std::string_view type, const Json &data);
    std::shared_ptr<ByteSource> follow(const std::string &lastEventId);

private:
    class Reader;

    std::string idOf(std::int64_t number) const;
    std::string takeFrom(std::optional<std::int64_t> &next) const;
    void readerLeft();

    EventLoop &m_loop;
    std::function<std::vector<Registration>()> m_subscribe;
    std::vector<Registration> m_subscriptions;
    std::string m_series; // ids from another engine, or from before a pause, do not resume
    std::deque<std::string> m_backlog;
    std::size_t m_backlogBytes = 0;
    std::int64_t m_nextNumber = 1;
    int m_readers = 0;
    Registration m_pause;
    Signal<> m_published;
    Guard m_guard;
};

} // namespace vitrine
