#include "relay/redirect.h"

#include "isolation/loopback.h"
#include "protocol/relay_messages.h"
#include "relay/socket_address.h"

#include <array>
#include <cerrno>
#include <libmnl/libmnl.h>
#include <libnftnl/chain.h>
#include <libnftnl/common.h>
#include <libnftnl/expr.h>
#include <libnftnl/rule.h>
#include <libnftnl/table.h>
#include <memory>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/ip.h>
#include <netinet/tcp.h>
// These two come after the C library's, whose definitions they would otherwise repeat.
#include <linux/netfilter.h>
#include <linux/netfilter/nf_tables.h>
#include <linux/rtnetlink.h>

namespace vitrine::relay {
namespace {

constexpr const char *tableName = "vitrine";
constexpr const char *chainName = "outgoing";
constexpr std::uint32_t loopbackIndex = 1;
constexpr int natPriority = -100;
constexpr std::uint16_t dnsPort = 53;
constexpr const char *idleInterface = "eth0";

// Netlink messages that are sent in one piece.
class Messages
{
public:
    char *next() { return m_bytes.data() + m_size; }
    void add(const nlmsghdr *message) { m_size += MNL_ALIGN(message->nlmsg_len); }

    // The caller puts in the attributes, and adds it.
    template<class Body>
    nlmsghdr *begin(std::uint16_t type, std::uint16_t flags, const Body &body)
    {
        nlmsghdr *message = mnl_nlmsg_put_header(next());
        message->nlmsg_type = type;
        message->nlmsg_flags = NLM_F_REQUEST | flags;
        *static_cast<Body *>(mnl_nlmsg_put_extra_header(message, sizeof body)) = body;
        return message;
    }

    // The kernel has handled them all when the call returns, and answers only those that failed.
    Result<UniqueFd> send(int protocol, std::string_view action) const
    {
        UniqueFd link = TRY(checkedFd(socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC | SOCK_NONBLOCK, protocol), action));
        TRY(checked(::send(link.get(), m_bytes.data(), m_size, 0), action));
        struct
        {
            nlmsghdr header;
            nlmsgerr body;
        } answer{};
        if (recv(link.get(), &answer, sizeof answer, 0) > 0 && answer.header.nlmsg_type == NLMSG_ERROR)
            return systemError(action, -answer.body.error);
        return link;
    }

private:
    alignas(nlmsghdr) std::array<char, 4096> m_bytes{};
    std::size_t m_size = 0;
};

class Rule
{
public:
    Rule()
    {
        nftnl_rule_set_str(m_rule.get(), NFTNL_RULE_TABLE, tableName);
        nftnl_rule_set_str(m_rule.get(), NFTNL_RULE_CHAIN, chainName);
    }

    // `value` is in network order, and may be the first bytes of the field.
    template<class T>
    Rule &where(nft_payload_bases header, std::uint32_t offset, nft_cmp_ops comparison, T value)
    {
        nftnl_expr *load = append("payload");
        nftnl_expr_set_u32(load, NFTNL_EXPR_PAYLOAD_BASE, header);
        nftnl_expr_set_u32(load, NFTNL_EXPR_PAYLOAD_OFFSET, offset);
        nftnl_expr_set_u32(load, NFTNL_EXPR_PAYLOAD_LEN, sizeof value);
        nftnl_expr_set_u32(load, NFTNL_EXPR_PAYLOAD_DREG, NFT_REG_1);
        nftnl_expr *compare = append("cmp");
        nftnl_expr_set_u32(compare, NFTNL_EXPR_CMP_SREG, NFT_REG_1);
        nftnl_expr_set_u32(compare, NFTNL_EXPR_CMP_OP, comparison);
        nftnl_expr_set(compare, NFTNL_EXPR_CMP_DATA, &value, sizeof value);
        return *this;
    }

    Rule &outgoing(std::uint8_t protocol)
    {
        return where(NFT_PAYLOAD_NETWORK_HEADER, offsetof(iphdr, daddr), NFT_CMP_NEQ, std::uint8_t{IN_LOOPBACKNET})
            .where(NFT_PAYLOAD_NETWORK_HEADER, offsetof(iphdr, daddr), NFT_CMP_NEQ, htonl(boxAddress))
            .where(NFT_PAYLOAD_NETWORK_HEADER, offsetof(iphdr, protocol), NFT_CMP_EQ, protocol);
    }

    void redirect(Messages &batch, int toPort)
    {
        const std::uint16_t port = htons(toPort);
        nftnl_expr *value = append("immediate");
        nftnl_expr_set_u32(value, NFTNL_EXPR_IMM_DREG, NFT_REG_1);
        nftnl_expr_set(value, NFTNL_EXPR_IMM_DATA, &port, sizeof port);
        nftnl_expr_set_u32(append("redir"), NFTNL_EXPR_REDIR_REG_PROTO_MIN, NFT_REG_1);
        write(batch, NFT_MSG_NEWRULE, NLM_F_CREATE | NLM_F_APPEND);
    }

    void write(Messages &batch, std::uint16_t type, std::uint16_t flags)
    {
        nlmsghdr *message = nftnl_nlmsg_build_hdr(batch.next(), type, NFPROTO_IPV4, flags, 0);
        nftnl_rule_nlmsg_build_payload(message, m_rule.get());
        batch.add(message);
    }

private:
    nftnl_expr *append(const char *kind)
    {
        nftnl_expr *expression = nftnl_expr_alloc(kind);
        nftnl_rule_add_expr(m_rule.get(), expression);
        return expression;
    }

    std::unique_ptr<nftnl_rule, void (*)(const nftnl_rule *)> m_rule{nftnl_rule_alloc(), nftnl_rule_free};
};

Messages natRules()
{
    Messages batch;
    batch.add(nftnl_batch_begin(batch.next(), 0));

    const std::unique_ptr<nftnl_table, void (*)(const nftnl_table *)> table(nftnl_table_alloc(), nftnl_table_free);
    nftnl_table_set_str(table.get(), NFTNL_TABLE_NAME, tableName);
    nlmsghdr *message = nftnl_nlmsg_build_hdr(batch.next(), NFT_MSG_NEWTABLE, NFPROTO_IPV4, NLM_F_CREATE, 0);
    nftnl_table_nlmsg_build_payload(message, table.get());
    batch.add(message);

    const std::unique_ptr<nftnl_chain, void (*)(const nftnl_chain *)> chain(nftnl_chain_alloc(), nftnl_chain_free);
    nftnl_chain_set_str(chain.get(), NFTNL_CHAIN_TABLE, tableName);
    nftnl_chain_set_str(chain.get(), NFTNL_CHAIN_NAME, chainName);
    nftnl_chain_set_str(chain.get(), NFTNL_CHAIN_TYPE, "nat");
    nftnl_chain_set_u32(chain.get(), NFTNL_CHAIN_HOOKNUM, NF_INET_LOCAL_OUT);
    nftnl_chain_set_s32(chain.get(), NFTNL_CHAIN_PRIO, natPriority);
    message = nftnl_nlmsg_build_hdr(batch.next(), NFT_MSG_NEWCHAIN, NFPROTO_IPV4, NLM_F_CREATE, 0);
    nftnl_chain_nlmsg_build_payload(message, chain.get());
    batch.add(message);

    Rule().write(batch, NFT_MSG_DELRULE, 0); // an earlier relay's
    Rule().outgoing(IPPROTO_TCP).redirect(batch, portInBox);
    Rule()
        .outgoing(IPPROTO_UDP)
        .where(NFT_PAYLOAD_TRANSPORT_HEADER, 2, NFT_CMP_EQ, htons(dnsPort))
        .redirect(batch, portInBox);
    // Nothing listens there, so the sender is refused at once and does not wait for an answer.
    Rule().outgoing(IPPROTO_UDP).redirect(batch, portInBox + 1);
    batch.add(nftnl_batch_end(batch.next(), 0));
    return batch;
}

Messages addressChange(std::uint16_t type, std::uint32_t interface)
{
    Messages messages;
    nlmsghdr *address = messages.begin(type, type == RTM_NEWADDR ? NLM_F_CREATE | NLM_F_REPLACE : 0,
                                       ifaddrmsg{AF_INET, 32, 0, RT_SCOPE_UNIVERSE, interface});
    mnl_attr_put_u32(address, IFA_LOCAL, htonl(boxAddress));
    messages.add(address);
    return messages;
}

Messages newInterface(const char *kind)
{
    Messages messages;
    nlmsghdr *link = messages.begin(RTM_NEWLINK, NLM_F_CREATE, ifinfomsg{.ifi_flags = IFF_UP, .ifi_change = IFF_UP});
    mnl_attr_put_strz(link, IFLA_IFNAME, idleInterface);
    // Too small for IPv6, whose address would appear a second later and make Chromium drop its requests.
    mnl_attr_put_u32(link, IFLA_MTU, 1200);
    nlattr *info = mnl_attr_nest_start(link, IFLA_LINKINFO);
    mnl_attr_put_strz(link, IFLA_INFO_KIND, kind);
    mnl_attr_nest_end(link, info);
    messages.add(link);
    return messages;
}

// The C library and others offer IPv4 only to a machine that has an address besides 127.0.0.1.
Messages addressAndRoute()
{
    Messages messages = addressChange(RTM_NEWADDR, loopbackIndex);
    nlmsghdr *route = messages.begin(RTM_NEWROUTE, NLM_F_CREATE | NLM_F_REPLACE,
                                     rtmsg{.rtm_family = AF_INET,
                                           .rtm_table = RT_TABLE_MAIN,
                                           .rtm_protocol = RTPROT_BOOT,
                                           .rtm_scope = RT_SCOPE_LINK,
                                           .rtm_type = RTN_UNICAST});
    mnl_attr_put_u32(route, RTA_OIF, loopbackIndex);
    mnl_attr_put_u32(route, RTA_PREFSRC, htonl(boxAddress));
    messages.add(route);
    return messages;
}

Result<UniqueFd> boundSocket(int type)
{
    UniqueFd bound = TRY(checkedFd(socket(AF_INET, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), "create a socket"));
    if (type == SOCK_STREAM)
        setOption(bound.get(), SOL_SOCKET, SO_REUSEADDR, 1);
    const SocketAddress address(IpAddress::fromV4(INADDR_LOOPBACK), portInBox);
    TRY(checked(bind(bound.get(), address.get(), address.size), "take the relay's port in the box"));
    return bound;
}

} // namespace

Result<Intake> redirectOutgoing()
{
    static const Messages rules = natRules();
    static const Messages routing = addressAndRoute();
    TRY(bringUpLoopback());
    Intake intake{TRY(boundSocket(SOCK_STREAM)), TRY(boundSocket(SOCK_DGRAM))};
    TRY(checked(listen(intake.listener.get(), SOMAXCONN), "listen in the box"));

    Result<UniqueFd> netfilter = rules.send(NETLINK_NETFILTER, "redirect the box's connections with nftables");
    if (!netfilter) {
        return Error{ErrorCode::Unavailable, netfilter.error().message,
                     "Load the kernel's modules (sudo modprobe -a nf_tables nft_chain_nat nft_redir), or start the box "
                     "offline."};
    }
    intake.netfilter = netfilter.take();
    TRY(routing.send(NETLINK_ROUTE, "give the box a route"));
    return intake;
}

Result<void> addIdleInterface()
{
    constexpr std::string_view action = "give the box an interface";
    if (if_nametoindex(idleInterface) == 0 && !newInterface("dummy").send(NETLINK_ROUTE, action))
        TRY(newInterface("bridge").send(NETLINK_ROUTE, action));
    TRY(addressChange(RTM_NEWADDR, if_nametoindex(idleInterface)).send(NETLINK_ROUTE, action));
    // Chromium knows one interface for each address.
    TRY(addressChange(RTM_DELADDR, loopbackIndex).send(NETLINK_ROUTE, action));
    return {};
}

} // namespace vitrine::relay
