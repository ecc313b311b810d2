// The listening side of a helper program: a Channel for each engine that connects.
#pragma once

#include "protocol/channel.h"

namespace vitrine {

class ChannelServer
{
public:
    // `serve` sets the handlers of each new channel; `left` is called after one has closed.
    ChannelServer(EventLoop &loop, UniqueFd listener, std::function<void(Channel &)> serve,
                  std::function<void()> left = {});

    bool isEmpty() const { return m_channels.empty(); }

    template<class Notice>
    void notifyAll(const Notice &notice)
    {
        for (const auto &[key, channel] : m_channels)
            channel->notify(notice);
    }

private:
    void watch();
    void accept();

    EventLoop &m_loop;
    UniqueFd m_listener;
    std::function<void(Channel &)> m_serve;
    std::function<void()> m_left;
    std::map<std::uint64_t, std::unique_ptr<Channel>> m_channels;
    std::uint64_t m_lastKey = 0;
    Registration m_watch;
};

} // namespace vitrine
