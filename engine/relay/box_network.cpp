#include "relay/box_network.h"

#include "core/text.h"

#include <algorithm>
#include <cerrno>
#include <netinet/in.h>

namespace vitrine::relay {
namespace {

constexpr int originalDestination = 80; // SO_ORIGINAL_DST, whose header does not go with the C library's
constexpr int acceptsInTurn = 16;       // then it is the other boxes' turn
constexpr int dnsPort = 53;
constexpr std::size_t assuredConnections = 16;

} // namespace

BoxNetwork::BoxNetwork(Machine &machine, const std::string &folder, Rules rules, std::function<void()> stirred)
    : m_context{machine, Policy(std::move(rules)), StandIns(folder + "/names"), std::move(stirred)}
{}

void BoxNetwork::open(UniqueFd listener, UniqueFd queries)
{
    m_listener = std::move(listener);
    limitBuffers(m_listener.get());
    m_nameServer.emplace(m_context, std::move(queries));
    listen();
}

void BoxNetwork::close()
{
    m_watch.reset();
    m_listener.reset();
    m_nameServer.reset();
    m_connections.clear();
}

void BoxNetwork::listen()
{
    m_watch = m_context.machine.loop.whenReadable(m_listener.get(), [this] { accept(); });
}

void BoxNetwork::accept()
{
    for (int i = 0; i < acceptsInTurn; ++i) {
        UniqueFd socket(accept4(m_listener.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
        if (!socket) {
            // Out of descriptors or memory, the listener stays readable: pause instead of spinning.
            if (errno != EAGAIN && errno != ECONNABORTED)
                m_watch = m_context.machine.loop.after(100ms, [this] { listen(); });
            return;
        }
        admit(std::move(socket));
    }
}

// The last quarter of the relay's descriptors is kept for the boxes that have few connections.
std::optional<Refusal> BoxNetwork::checkRoom() const
{
    if (m_connections.size() >= std::size_t(rules().maxConnections)) {
        return Refusal{NetworkRefusal::Limit, concat("the box has ", rules().maxConnections,
                                                     " connections open, which is the limit (maxConnections)")};
    }
    const Machine &machine = m_context.machine;
    const bool hasFew = m_connections.size() < assuredConnections;
    if (machine.connections >= (hasFew ? machine.connectionBudget : machine.connectionBudget / 4 * 3))
        return Refusal{NetworkRefusal::Limit,
                       "all boxes together have as many connections as the host's limit on open files allows"};
    return std::nullopt;
}

void BoxNetwork::admit(UniqueFd socket)
{
    SocketAddress original;
    const bool isKnown = getsockopt(socket.get(), SOL_IP, originalDestination, original.get(), &original.size) == 0;
    const std::optional<IpAddress> address = isKnown ? addressOf(original.get()) : std::nullopt;
    // One that was made to the relay's own port was going nowhere.
    if (!address || address->v4() >> 24U == IN_LOOPBACKNET)
        return setResetOnClose(socket.get(), true);
    const bool isStandIn = StandIns::covers(address->v4());
    const std::optional<std::string> name = isStandIn ? m_context.standIns.nameAt(address->v4()) : std::nullopt;
    if (!name && original.port() == dnsPort)
        return m_nameServer->serve(std::move(socket));

    const Destination wanted{name.value_or(address->text()), original.port()};
    if (const std::optional<Refusal> refusal = checkRoom()) {
        m_context.recordRefusal(m_context.entryFor(wanted), *refusal);
        return setResetOnClose(socket.get(), true);
    }
    const auto place = m_connections.emplace(m_connections.end());
    *place = std::make_unique<Connection>(m_context, std::move(socket), wanted,
                                          [this, place] { m_connections.erase(place); });
    (*place)->start();
}

void BoxNetwork::setRules(Rules rules)
{
    m_context.policy = Policy(std::move(rules));
    m_connections.remove_if(
        [](const std::unique_ptr<Connection> &connection) { return !connection->isStillAllowed(); });
}

std::vector<NetworkEntry> BoxNetwork::collect()
{
    for (const std::unique_ptr<Connection> &connection : m_connections)
        connection->account();
    return m_context.ledger.take();
}

bool BoxNetwork::isDialling() const
{
    return std::any_of(m_connections.begin(), m_connections.end(),
                       [](const std::unique_ptr<Connection> &connection) { return connection->isDialling(); });
}

} // namespace vitrine::relay
