#include "relay/passage.h"

#include "core/text.h"
#include "protocol/address.h"
#include "relay/threads.h"

#include <array>
#include <cerrno>
#include <netinet/in.h>

namespace vitrine::relay {
namespace {

constexpr std::chrono::seconds patience{30};
constexpr int httpPort = 80;
constexpr const char *proxyUnreachable = "could not reach the proxy: ";

// A few hundred bytes always fit into a new connection.
bool sendWhole(int socket, std::string_view bytes)
{
    return bytes.empty() || send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) == ssize_t(bytes.size());
}

} // namespace

void limitBuffers(int socket)
{
    constexpr int bytes = 256 << 10;
    setOption(socket, SOL_SOCKET, SO_SNDBUF, bytes);
    setOption(socket, SOL_SOCKET, SO_RCVBUF, bytes);
}

void shrinkBuffers(int socket)
{
    // The kernel doubles both. A receiver needs room for two of loopback's packets.
    setOption(socket, SOL_SOCKET, SO_SNDBUF, 32 << 10);
    setOption(socket, SOL_SOCKET, SO_RCVBUF, 64 << 10);
}

Passage::Passage(BoxContext &box, Destination wanted, bool isRoomy, Done<Opened> done)
    : m_box(box)
    , m_wanted(std::move(wanted))
    , m_isRoomy(isRoomy)
    , m_done(std::move(done))
{}

void Passage::open()
{
    m_verdict = m_box.policy.byName(m_wanted);
    if (m_verdict.refusal)
        return fail(m_verdict.refusal->reason);
    m_deadline =
        m_box.machine.loop.after(patience, [this] { fail(concat("no answer came in ", patience.count(), " s")); });
    const Forward &forward = m_verdict.forward;
    if (m_verdict.route == NetworkRoute::Link)
        return dialBox();
    if (m_verdict.route == NetworkRoute::Environment) {
        return dialHost(forward.toHost, forward.toPort,
                        thenOpen(concat("could not reach ", Authority{forward.toHost, forward.toPort}.text(), ": ")));
    }
    const auto resolve = [this](const Result<void> &refreshed) {
        if (!refreshed)
            return fail(refreshed.error().message);
        m_box.resolver.resolve(m_wanted.host,
                               m_guard([this](const Result<Resolver::Addresses> &found) { judge(found); }));
    };
    m_box.machine.engineAddresses.refresh(m_box.policy.engineNames(), m_guard(resolve));
}

Dialer::Sockets Passage::ownSockets() const
{
    return [isRoomy = m_isRoomy](int family) {
        Result<UniqueFd> socket = Dialer::ownSocket(family);
        if (socket && !isRoomy)
            shrinkBuffers(socket->get());
        return socket;
    };
}

// The addresses that are judged here are the ones that are dialled, so a name cannot change in between.
void Passage::judge(const Result<Resolver::Addresses> &resolved)
{
    // A lookup that was never made says nothing about the name, so it must not leave the name to the proxy.
    if (!Resolver::wasAsked(resolved))
        return fail(resolved.error().message);
    const Result<HostRanges> host = m_box.hostRanges();
    if (!host)
        return fail(host.error().message);
    m_found = resolved.valueOr({});
    m_verdict = m_box.policy.byAddresses(m_wanted, m_found, *host);
    if (m_verdict.refusal)
        return fail(m_verdict.refusal->reason);
    if (!m_verdict.failure.empty())
        return fail(m_verdict.failure);
    if (m_verdict.route == NetworkRoute::Proxy) {
        return dialHost(m_verdict.proxy.host, m_verdict.proxy.port,
                        orFail(proxyUnreachable, [this](UniqueFd socket) { askProxy(std::move(socket)); }));
    }
    if (!resolved)
        return fail(resolved.error().message);
    m_dialer =
        std::make_unique<Dialer>(m_box.machine.loop, m_verdict.addresses, m_wanted.port, ownSockets(), thenOpen(""));
}

// Only for a host that the person has named, so its addresses are not judged.
void Passage::dialHost(const std::string &host, int port, Done<UniqueFd> then)
{
    m_box.resolver.resolve(host, m_guard([this, port, then = std::move(then)](Result<Resolver::Addresses> found) {
                               Resolver::Addresses addresses = TRY_ASYNC(then, std::move(found));
                               m_dialer = std::make_unique<Dialer>(m_box.machine.loop, std::move(addresses), port,
                                                                   ownSockets(), then);
                           }));
}

void Passage::dialBox()
{
    using Pair = std::shared_ptr<std::array<UniqueFd, 2>>;
    const Forward &link = m_verdict.forward;
    const ProcessFd process = m_box.machine.callOn(link.toBox);
    if (!process)
        return fail(concat("the box ", link.toBox, " is not running"));
    const auto makeSockets = [process]() -> Result<Pair> {
        TRY(enterNetworkOf(process->get()));
        const auto pair = std::make_shared<Pair::element_type>();
        (*pair)[0] = TRY(Dialer::ownSocket(AF_INET));
        (*pair)[1] = UniqueFd(socket(AF_INET6, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        return pair;
    };
    const Done<UniqueFd> then = thenOpen(concat("could not reach port ", link.toPort, " of ", link.toBox, ": "));
    const auto dial = [this, then](Result<Pair> made) {
        const Dialer::Sockets take = [pair = TRY_ASYNC(then, std::move(made)),
                                      limit =
                                          m_isRoomy ? limitBuffers : shrinkBuffers](int family) -> Result<UniqueFd> {
            UniqueFd socket = std::move((*pair)[family == AF_INET ? 0 : 1]);
            if (!socket)
                return systemError("create a socket", EAFNOSUPPORT);
            limit(socket.get());
            return socket;
        };
        IpAddress v6;
        v6.bytes.back() = 1;
        m_dialer = std::make_unique<Dialer>(m_box.machine.loop, std::vector{IpAddress::fromV4(INADDR_LOOPBACK), v6},
                                            m_verdict.forward.toPort, take, then);
    };
    runOnThread<Pair>(m_box.machine.loop, makeSockets, m_guard(dial));
}

void Passage::askProxy(UniqueFd socket)
{
    m_proxy = std::move(socket);
    m_tunnel.emplace(m_verdict.proxy, m_wanted);
    if (!sendWhole(m_proxy.get(), m_tunnel->greeting()))
        return fail("the proxy hung up");
    m_proxyWatch = m_box.machine.loop.whenReadable(m_proxy.get(), [this] { hearProxy(); });
}

void Passage::hearProxy()
{
    std::array<char, 4096> buffer{};
    const ssize_t count = recv(m_proxy.get(), buffer.data(), buffer.size(), 0);
    if (count < 0 && errno == EAGAIN)
        return;
    if (count <= 0)
        return fail("the proxy hung up");
    Result<TunnelRequest::Progress> progress = m_tunnel->feed({buffer.data(), std::size_t(count)});
    if (progress && !progress->isOpen)
        return sendWhole(m_proxy.get(), progress->send) ? void() : fail("the proxy hung up");
    m_proxyWatch.reset();
    if (progress)
        return finish(Opened{std::move(m_proxy), std::move(progress->early)});
    m_proxy.reset();
    if (progress.error().code != ErrorCode::Forbidden || m_wanted.port != httpPort)
        return fail("the proxy " + progress.error().message);
    dialHost(m_verdict.proxy.host, m_verdict.proxy.port, orFail(proxyUnreachable, [this](UniqueFd socket) {
                 finish(Opened{std::move(socket), {}, ProxiedRequest(m_verdict.proxy, m_wanted)});
             }));
}

Done<UniqueFd> Passage::orFail(std::string prefix, std::function<void(UniqueFd)> then)
{
    return [this, prefix = std::move(prefix), then = std::move(then)](Result<UniqueFd> socket) {
        if (socket)
            then(socket.take());
        else
            fail(prefix + socket.error().message);
    };
}

Done<UniqueFd> Passage::thenOpen(std::string prefix)
{
    return orFail(std::move(prefix), [this](UniqueFd socket) { finish(Opened{std::move(socket)}); });
}

void Passage::fail(std::string reason)
{
    finish(Error{ErrorCode::Unavailable, std::move(reason)});
}

void Passage::finish(Result<Opened> outcome)
{
    std::exchange(m_done, nullptr)(std::move(outcome));
}

} // namespace vitrine::relay
