#include "network/relay_link.h"

#include "core/log.h"
#include "core/unix_socket.h"

namespace vitrine {

RelayLink::RelayLink(EventLoop &loop, KeeperLink &keeper, const std::string &dataFolder)
    : m_loop(loop)
    , m_keeper(keeper)
    , m_socketPath(relay::socketPath(dataFolder))
    , m_keeperConnected(keeper.connected.listen([this](const keeper::KeptBoxes &) { connect(); }))
{}

// A keeper has started its relay before it answers anyone, so the first try needs no call to it.
void RelayLink::connect()
{
    if (m_channel && m_channel->isOpen())
        return;
    const auto askKeeper = [this] {
        m_keeper.call(keeper::StartRelay(), [this](const Result<Empty> &running) {
            logFailure(running);
            if (running)
                connect();
        });
    };
    const auto tryLater = [this, askKeeper] { m_retry = m_loop.after(100ms, askKeeper); };
    Result<UniqueFd> socket = connectUnix(m_socketPath);
    if (!socket)
        return tryLater();
    m_retry.reset();
    m_channel = std::make_unique<Channel>(m_loop, socket.take(), "vitrine-relay");
    m_channel->onNotice<relay::Active>([this](relay::Active) { active.notify(); });
    m_channel->onNotice<relay::Wanted>([this](const relay::Wanted &box) { wanted.notify(box.id); });
    m_channel->onClosed(tryLater);
    connected.notify();
}

} // namespace vitrine
