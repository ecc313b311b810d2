#include "relay/socket_address.h"

#include <cstring>
#include <netinet/in.h>

namespace vitrine::relay {

SocketAddress::SocketAddress(const IpAddress &address, int port)
{
    if (address.isV4()) {
        const sockaddr_in v4{AF_INET, htons(port), {htonl(address.v4())}};
        std::memcpy(&storage, &v4, size = sizeof v4);
    } else {
        sockaddr_in6 v6{AF_INET6, htons(port)};
        std::memcpy(&v6.sin6_addr, address.bytes.data(), address.bytes.size());
        std::memcpy(&storage, &v6, size = sizeof v6);
    }
}

int SocketAddress::port() const
{
    sockaddr_in start{}; // both families have the port in the same place
    std::memcpy(&start, &storage, sizeof start);
    return ntohs(start.sin_port);
}

std::optional<IpAddress> addressOf(const sockaddr *address)
{
    if (address && address->sa_family == AF_INET)
        return IpAddress::fromV4(ntohl(reinterpret_cast<const sockaddr_in *>(address)->sin_addr.s_addr));
    if (!address || address->sa_family != AF_INET6)
        return std::nullopt;
    IpAddress v6;
    std::memcpy(v6.bytes.data(), &reinterpret_cast<const sockaddr_in6 *>(address)->sin6_addr, v6.bytes.size());
    return v6;
}

void setOption(int socket, int level, int name, int value)
{
    setsockopt(socket, level, name, &value, sizeof value);
}

void setResetOnClose(int socket, bool resets)
{
    const linger time{resets ? 1 : 0, 0};
    setsockopt(socket, SOL_SOCKET, SO_LINGER, &time, sizeof time);
}

} // namespace vitrine::relay
