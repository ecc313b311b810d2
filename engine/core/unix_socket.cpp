#include "core/unix_socket.h"

#include "core/files.h"
#include "core/text.h"

#include <array>
#include <cerrno>
#include <sys/socket.h>
#include <sys/un.h>

namespace vitrine {
namespace {

constexpr int socketFlags = SOCK_CLOEXEC | SOCK_NONBLOCK;

// An address holds 107 bytes, so a longer path is reached through a descriptor of its folder.
Result<void> withAddress(int (*call)(int, const sockaddr *, socklen_t), int socketFd, const std::string &path,
                         std::string_view verb)
{
    sockaddr_un address{AF_UNIX, {}};
    std::string shortPath = path;
    UniqueFd folder;
    if (path.size() >= sizeof address.sun_path) {
        folder = TRY(openFile(parentOf(path), O_PATH | O_DIRECTORY));
        shortPath = pathOfFd(folder.get()) + path.substr(path.rfind('/'));
    }
    if (shortPath.size() >= sizeof address.sun_path)
        return systemError(concat(verb, ' ', path), ENAMETOOLONG);
    shortPath.copy(address.sun_path, shortPath.size());
    if (call(socketFd, reinterpret_cast<const sockaddr *>(&address), sizeof address) < 0)
        return systemError(concat(verb, ' ', path));
    return {};
}

} // namespace

Result<UniqueFd> newUnixSocket()
{
    return checkedFd(socket(AF_UNIX, SOCK_STREAM | socketFlags, 0), "create a socket");
}

Result<void> bindTo(int socketFd, const std::string &path)
{
    unlink(path.c_str());
    return withAddress(bind, socketFd, path, "listen on");
}

Result<void> listenOn(int socketFd, const std::string &path)
{
    TRY(bindTo(socketFd, path));
    return checked(listen(socketFd, 256), "listen on a socket");
}

Result<UniqueFd> listenUnix(const std::string &path)
{
    UniqueFd listener = TRY(newUnixSocket());
    TRY(listenOn(listener.get(), path));
    return listener;
}

Result<UniqueFd> connectUnix(const std::string &path)
{
    UniqueFd connection = TRY(newUnixSocket());
    TRY(withAddress(connect, connection.get(), path, "connect to"));
    return connection;
}

Result<UniqueFd> acceptConnection(int listener)
{
    return checkedFd(accept4(listener, nullptr, nullptr, socketFlags), "accept a connection");
}

Result<std::pair<UniqueFd, UniqueFd>> makeSocketPair()
{
    std::array<int, 2> ends{};
    TRY(checked(socketpair(AF_UNIX, SOCK_STREAM | socketFlags, 0, ends.data()), "create a socket pair"));
    return std::pair(UniqueFd(ends[0]), UniqueFd(ends[1]));
}

} // namespace vitrine
