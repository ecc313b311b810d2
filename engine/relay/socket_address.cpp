#include "relay/socket_address.h"

#include <bit>
#include <cerrno>
#include <cstring>
#include <ifaddrs.h>
#include <linux/rtnetlink.h>
#include <memory>
#include <netinet/in.h>

namespace vitrine::relay {
namespace {

Result<std::vector<IpRange>> readInterfaces()
{
    ifaddrs *first = nullptr;
    TRY(checked(getifaddrs(&first), "list the host's addresses"));
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs *)> list(first, freeifaddrs);
    std::vector<IpRange> interfaces;
    for (const ifaddrs *entry = first; entry; entry = entry->ifa_next) {
        const std::optional<IpAddress> address = addressOf(entry->ifa_addr);
        if (!address)
            continue;
        IpRange range{*address};
        if (const std::optional<IpAddress> mask = addressOf(entry->ifa_netmask)) {
            range.bits = address->isV4() ? 96 : 0;
            for (std::size_t i = range.bits / 8; i < mask->bytes.size(); ++i)
                range.bits += std::popcount(mask->bytes[i]);
        }
        interfaces.push_back(range);
    }
    return interfaces;
}

} // namespace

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

Result<HostAddresses> HostAddresses::watch()
{
    HostAddresses addresses;
    addresses.m_changes = TRY(checkedFd(socket(AF_NETLINK, SOCK_RAW | SOCK_NONBLOCK | SOCK_CLOEXEC, NETLINK_ROUTE),
                                        "watch the host's addresses"));
    const sockaddr_nl groups{.nl_family = AF_NETLINK, .nl_groups = RTMGRP_IPV4_IFADDR | RTMGRP_IPV6_IFADDR};
    TRY(checked(bind(addresses.m_changes.get(), reinterpret_cast<const sockaddr *>(&groups), sizeof groups),
                "watch the host's addresses"));
    return addresses;
}

Result<std::vector<IpRange>> HostAddresses::current()
{
    for (char ignored = 0; recv(m_changes.get(), &ignored, 1, 0) >= 0 || errno == ENOBUFS;)
        m_known.reset();
    if (!m_known)
        m_known = TRY(readInterfaces());
    return *m_known;
}

} // namespace vitrine::relay
