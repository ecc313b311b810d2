#include "core/systemd.h"

#include "core/log.h"
#include "core/process.h"

#include <cstddef>
#include <sys/socket.h>
#include <sys/un.h>

namespace vitrine {

// JOURNAL_STREAM would say so too, but the keeper does not inherit the environment.
bool logsToJournal()
{
    sockaddr_un peer{};
    socklen_t size = sizeof peer - 1;
    return getpeername(STDERR_FILENO, reinterpret_cast<sockaddr *>(&peer), &size) == 0 && peer.sun_family == AF_UNIX
           && std::string_view(peer.sun_path).starts_with("/run/systemd/journal");
}

ServiceNotifier::ServiceNotifier()
    : m_address(environmentValue("NOTIFY_SOCKET"))
{
    unsetenv("NOTIFY_SOCKET"); // NOLINT(concurrency-mt-unsafe)
    if (m_address.starts_with('@'))
        m_address[0] = '\0';
}

void ServiceNotifier::send(std::string_view state) const
{
    if (!isService())
        return;
    sockaddr_un address{.sun_family = AF_UNIX};
    const auto size =
        socklen_t(offsetof(sockaddr_un, sun_path) + m_address.copy(address.sun_path, sizeof address.sun_path));
    const UniqueFd socket(::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
    logFailure(checked(
        sendto(socket.get(), state.data(), state.size(), MSG_NOSIGNAL, reinterpret_cast<sockaddr *>(&address), size),
        "notify systemd"));
}

} // namespace vitrine
