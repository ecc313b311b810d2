#include "boxes/box_ports.h"

#include "core/files.h"
#include "core/text.h"
#include "protocol/port_messages.h"

#include <cerrno>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace vitrine {
namespace {

// A small server's queue overflows when a page loads, and the kernel then tries again after 1, 3, 7 and 15 seconds.
constexpr Millis patience = 30s;

Error nothingListens(int port)
{
    return {ErrorCode::NotFound, concat("Nothing listens on port ", port, " in the box."),
            concat("Start the server with background: true and readyPort: ", port,
                   ", wait for it with sandbox_procs, and ask again.")};
}

int option(int socket, int name)
{
    int value = -1;
    socklen_t size = sizeof value;
    getsockopt(socket, SOL_SOCKET, name, &value, &size);
    return value;
}

// The descriptor comes from inside the box. Anything but a plain TCP socket could block the engine.
Result<UniqueFd> socketIn(boxd::MadeSocket made, bool ipv6)
{
    std::vector<UniqueFd> &fds = made.attached.fds;
    if (fds.size() != 1 || option(fds[0].get(), SO_DOMAIN) != (ipv6 ? AF_INET6 : AF_INET)
        || option(fds[0].get(), SO_PROTOCOL) != IPPROTO_TCP)
        return Error{ErrorCode::Unavailable, "The box did not give a socket.", "Start a new box."};
    const linger never{};
    const int on = 1;
    setsockopt(fds[0].get(), SOL_SOCKET, SO_LINGER, &never, sizeof never);
    setsockopt(fds[0].get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setNonBlocking(fds[0].get());
    return std::move(fds[0]);
}

template<class Address>
bool begins(int socket, const Address &address)
{
    return connect(socket, reinterpret_cast<const sockaddr *>(&address), sizeof address) == 0 || errno == EINPROGRESS;
}

// A socket that was given the wanted port as its own has connected to itself.
bool isConnected(int socket, int port)
{
    sockaddr_in6 own{}; // both kinds of address have the port in the same place
    socklen_t size = sizeof own;
    return option(socket, SO_ERROR) == 0 && getsockname(socket, reinterpret_cast<sockaddr *>(&own), &size) == 0
           && ntohs(own.sin6_port) != port;
}

} // namespace

BoxPorts::BoxPorts(EventLoop &loop, Boxes &boxes)
    : m_loop(loop)
    , m_boxes(boxes)
{}

void BoxPorts::connect(const BoxPtr &box, int port, const Done<UniqueFd> &done)
{
    dial(box, false, port, [this, box, port, done](Result<UniqueFd> first) {
        if (first || first.error().code != ErrorCode::NotFound)
            return done(std::move(first));
        // The machine may have no IPv6 at all.
        dial(box, true, port,
             [port, done](Result<UniqueFd> second) { done(second ? std::move(second) : nothingListens(port)); });
    });
}

void BoxPorts::dial(const BoxPtr &box, bool ipv6, int port, const Done<UniqueFd> &done)
{
    TRY_ASYNC(done, requireRunning(*box));
    Channel *channel = TRY_ASYNC(done, m_boxes.boxd(*box));
    channel->call(boxd::MakeSocket{ipv6}, patience, [this, ipv6, port, done](Result<boxd::MadeSocket> reply) {
        boxd::MadeSocket made = TRY_ASYNC(done, std::move(reply));
        UniqueFd socket = TRY_ASYNC(done, socketIn(std::move(made), ipv6));
        if (ipv6 ? begins(socket.get(), sockaddr_in6{AF_INET6, htons(port), 0, in6addr_loopback})
                 : begins(socket.get(), sockaddr_in{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}}))
            await(std::move(socket), port, done);
        else
            done(nothingListens(port));
    });
}

void BoxPorts::await(UniqueFd socket, int port, const Done<UniqueFd> &done)
{
    const auto attempt = m_attempts.insert(m_attempts.end(), {std::move(socket)});
    const auto end = [this, attempt, port, done](bool inTime) {
        UniqueFd settled = std::move(attempt->socket);
        m_attempts.erase(attempt);
        if (!inTime) {
            return done(Error{ErrorCode::Unavailable,
                              concat("The server on port ", port, " in the box accepts no connections."),
                              "It may be stuck or too busy; look at its log."});
        }
        done(isConnected(settled.get(), port) ? Result<UniqueFd>(std::move(settled)) : nothingListens(port));
    };
    attempt->settled = m_loop.whenWritable(attempt->socket.get(), [end] { end(true); });
    attempt->deadline = m_loop.after(patience, [end] { end(false); });
}

} // namespace vitrine
