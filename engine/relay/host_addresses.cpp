#include "relay/host_addresses.h"

#include "relay/socket_address.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <ifaddrs.h>
#include <libmnl/libmnl.h>
#include <memory>
#include <net/if.h>
#include <netinet/in.h>
#include <netpacket/packet.h>
#include <set>
// This comes after the C library's, whose definitions it would otherwise repeat.
#include <linux/rtnetlink.h>

namespace vitrine::relay {
namespace {

constexpr int mappedBits = 96;
// A wider route, such as the default one or a VPN's two halves of it, leads to the internet.
constexpr int shortestPrefix = 8;

struct Survey
{
    HostRanges ranges;
    std::set<std::uint32_t> sharedLinks; // interfaces with neighbours; a tunnel's routes have no gateway either
};

Result<Survey> readInterfaces()
{
    ifaddrs *first = nullptr;
    TRY(checked(getifaddrs(&first), "list the host's addresses"));
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs *)> list(first, freeifaddrs);
    Survey survey;
    for (const ifaddrs *entry = first; entry; entry = entry->ifa_next) {
        if (entry->ifa_addr && entry->ifa_addr->sa_family == AF_PACKET && (entry->ifa_flags & IFF_BROADCAST) != 0)
            survey.sharedLinks.insert(reinterpret_cast<const sockaddr_ll *>(entry->ifa_addr)->sll_ifindex);
        const std::optional<IpAddress> address = addressOf(entry->ifa_addr);
        if (!address)
            continue;
        survey.ranges.own.push_back({*address});
        if (const std::optional<IpAddress> mask = addressOf(entry->ifa_netmask)) {
            IpRange network{*address, address->isV4() ? mappedBits : 0};
            for (std::size_t i = network.bits / 8; i < mask->bytes.size(); ++i)
                network.bits += std::popcount(mask->bytes[i]);
            survey.ranges.neighbours.push_back(network);
        }
    }
    return survey;
}

using Attributes = std::array<const nlattr *, RTA_MAX + 1>;

int keepAttribute(const nlattr *attribute, void *attributes)
{
    if (const std::uint16_t type = mnl_attr_get_type(attribute); type <= RTA_MAX)
        (*static_cast<Attributes *>(attributes))[type] = attribute;
    return MNL_CB_OK;
}

IpAddress addressIn(const nlattr *attribute)
{
    IpAddress address;
    if (mnl_attr_get_payload_len(attribute) != address.bytes.size())
        return IpAddress::fromV4(ntohl(mnl_attr_get_u32(attribute)));
    std::memcpy(address.bytes.data(), mnl_attr_get_payload(attribute), address.bytes.size());
    return address;
}

// With DHCPv6, and at many hosting companies, an address has no network of its own and only routes tell the neighbours.
int noteRoute(const nlmsghdr *message, void *data)
{
    auto &[ranges, sharedLinks] = *static_cast<Survey *>(data);
    const auto &route = *static_cast<const rtmsg *>(mnl_nlmsg_get_payload(message));
    if (route.rtm_family != AF_INET && route.rtm_family != AF_INET6)
        return MNL_CB_OK;
    Attributes has{};
    mnl_attr_parse(message, sizeof route, keepAttribute, &has);
    const bool isOnSharedLink =
        route.rtm_type == RTN_UNICAST && has[RTA_OIF] && sharedLinks.contains(mnl_attr_get_u32(has[RTA_OIF]));
    if (isOnSharedLink && has[RTA_GATEWAY]) {
        const IpAddress router = addressIn(has[RTA_GATEWAY]);
        if (std::ranges::none_of(ranges.neighbours, [&](const IpRange &known) { return known.contains(router); }))
            ranges.neighbours.push_back({router});
    } else if (has[RTA_DST] && !has[RTA_VIA] && route.rtm_dst_len >= shortestPrefix) {
        const IpRange range{addressIn(has[RTA_DST]),
                            (route.rtm_family == AF_INET ? mappedBits : 0) + route.rtm_dst_len};
        if (route.rtm_type == RTN_LOCAL)
            ranges.own.push_back(range);
        else if (isOnSharedLink)
            ranges.neighbours.push_back(range);
    }
    return MNL_CB_OK;
}

Result<HostRanges> readRanges()
{
    constexpr std::string_view action = "list the host's routes";
    Survey survey = TRY(readInterfaces());
    const UniqueFd link = TRY(checkedFd(socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE), action));
    const struct
    {
        nlmsghdr header;
        rtmsg body;
    } request{{sizeof request, RTM_GETROUTE, NLM_F_REQUEST | NLM_F_DUMP}, {}};
    TRY(checked(send(link.get(), &request, sizeof request, 0), action));
    alignas(nlmsghdr) std::array<char, 32 << 10> buffer{};
    for (int state = MNL_CB_OK; state != MNL_CB_STOP;) {
        const ssize_t size = recv(link.get(), buffer.data(), buffer.size(), 0);
        state = size < 0 ? MNL_CB_ERROR : mnl_cb_run(buffer.data(), size, 0, 0, noteRoute, &survey);
        TRY(checked(state, action));
    }
    return std::move(survey.ranges);
}

} // namespace

Result<HostAddresses> HostAddresses::watch()
{
    HostAddresses addresses;
    addresses.m_changes = TRY(checkedFd(socket(AF_NETLINK, SOCK_RAW | SOCK_NONBLOCK | SOCK_CLOEXEC, NETLINK_ROUTE),
                                        "watch the host's addresses"));
    const sockaddr_nl groups{.nl_family = AF_NETLINK,
                             .nl_groups =
                                 RTMGRP_IPV4_IFADDR | RTMGRP_IPV6_IFADDR | RTMGRP_IPV4_ROUTE | RTMGRP_IPV6_ROUTE};
    TRY(checked(bind(addresses.m_changes.get(), reinterpret_cast<const sockaddr *>(&groups), sizeof groups),
                "watch the host's addresses"));
    return addresses;
}

Result<HostRanges> HostAddresses::current()
{
    for (char ignored = 0; recv(m_changes.get(), &ignored, 1, 0) >= 0 || errno == ENOBUFS;)
        m_known.reset();
    if (m_known)
        return *m_known;
    Result<HostRanges> ranges = readRanges();
    // The kernel interrupts a listing when the table changes.
    for (int i = 0; i < 3 && !ranges && ranges.error().systemCode == EINTR; ++i)
        ranges = readRanges();
    if (ranges)
        m_known = *ranges;
    return ranges;
}

} // namespace vitrine::relay
