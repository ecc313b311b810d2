#include "protocol/channel_server.h"

#include "core/unix_socket.h"

namespace vitrine {

ChannelServer::ChannelServer(EventLoop &loop, UniqueFd listener, std::function<void(Channel &)> serve,
                             std::function<void()> left)
    : m_loop(loop)
    , m_listener(std::move(listener))
    , m_serve(std::move(serve))
    , m_left(std::move(left))
{
    watch();
}

void ChannelServer::watch()
{
    m_watch = m_loop.whenReadable(m_listener.get(), [this] { accept(); });
}

void ChannelServer::accept()
{
    Result<UniqueFd> connection = acceptConnection(m_listener.get());
    if (!connection) {
        // Out of descriptors or memory, the listener stays readable: pause instead of spinning.
        if (connection.error().code == ErrorCode::NoCapacity)
            m_watch = m_loop.after(100ms, [this] { watch(); });
        return;
    }
    const std::uint64_t key = ++m_lastKey;
    Channel &channel = *(m_channels[key] = std::make_unique<Channel>(m_loop, connection.take(), "the engine"));
    channel.onClosed([this, key] {
        m_channels.erase(key);
        if (m_left)
            m_left();
    });
    m_serve(channel);
}

} // namespace vitrine
