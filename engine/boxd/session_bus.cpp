#include "boxd/session_bus.h"

#include "core/files.h"
#include "core/text.h"

#include <sys/socket.h>
#include <sys/un.h>

namespace vitrine::boxd {
namespace {

// An abstract name belongs to the box's network namespace, and binding it writes nothing into the overlay.
constexpr std::string_view socketName = "vitrine-session-bus";
constexpr const char *program = "/usr/local/libexec/vitrine/session-bus";
// A daemon that ends sooner than this has failed to start.
constexpr Millis shortestLife = 1s;

} // namespace

SessionBus::SessionBus(EventLoop &loop)
    : m_loop(loop)
{
    if (environmentValue("DBUS_SESSION_BUS_ADDRESS") != concat("unix:abstract=", socketName))
        return;
    sockaddr_un address{AF_UNIX, {}};
    socketName.copy(&address.sun_path[1], socketName.size());
    const auto size = socklen_t(offsetof(sockaddr_un, sun_path) + 1 + socketName.size());
    m_listener.reset(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (m_listener && bind(m_listener.get(), reinterpret_cast<const sockaddr *>(&address), size) == 0
        && listen(m_listener.get(), SOMAXCONN) == 0)
        awaitClient();
}

void SessionBus::awaitClient()
{
    m_watch = m_loop.whenReadable(m_listener.get(), [this] { start(); });
}

// As a child of boxd and not of a command, so stopping the command that first used the bus leaves it to the others.
void SessionBus::start()
{
    Result<Child> daemon = spawn({.argv = {program}, .descriptors = {{3, m_listener.get()}}, .newSession = true});
    if (!daemon)
        return turnAwayClients();
    m_watch.reset();
    m_daemon = daemon.take();
    m_watch = m_loop.whenReadable(m_daemon.pidFd.get(), [this, startedAt = m_loop.clock().steady()] {
        if (m_loop.clock().steady() - startedAt < shortestLife)
            turnAwayClients();
        awaitClient();
    });
}

// They get an error instead of a hang, and a bus that cannot start is not tried over and over for them.
void SessionBus::turnAwayClients()
{
    // The daemon shared the socket's flags, and could have made it blocking.
    setNonBlocking(m_listener.get());
    for (int turned = 0; turned < SOMAXCONN; ++turned) {
        if (!UniqueFd(accept4(m_listener.get(), nullptr, nullptr, SOCK_CLOEXEC)))
            return;
    }
}

} // namespace vitrine::boxd
