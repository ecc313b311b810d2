// Where a box's connection may go. These decisions touch nothing outside their arguments.
#pragma once

#include "protocol/network_rules.h"
#include "protocol/relay_messages.h"

namespace vitrine::relay {

// What a program in a box asked for.
struct Destination
{
    std::string host; // a name, or an address as text
    int port = 0;     // 0: it is only looking the name up
};

struct Refusal
{
    NetworkRefusal rule;
    std::string reason;
};

// A refusal, or the way to go.
struct Verdict
{
    std::optional<Refusal> refusal;
    NetworkRoute route = NetworkRoute::Direct;
    Forward forward;                  // for an environment or a link
    Proxy proxy;                      // for a proxy
    std::vector<IpAddress> addresses; // for a direct connection: those that may be dialled
    std::string failure;              // it is allowed, but there is no way
};

class Policy
{
public:
    // A rule that this release cannot read allows nothing.
    explicit Policy(Rules rules);

    const Rules &rules() const { return m_rules; }

    // Before anything about the destination leaves the machine. A direct route has yet to pass byAddresses().
    Verdict byName(const Destination &wanted) const;
    // `found` is what the machine's resolver gave for the host, which may be nothing.
    Verdict byAddresses(const Destination &wanted, const std::vector<IpAddress> &found, const HostRanges &host) const;
    // Whether a proxy would be asked for this name if the machine itself cannot resolve it.
    bool leavesToProxy(const Destination &wanted) const;
    // Whether the rules allow a name whose addresses only a proxy knows.
    bool mayGoUnresolved(const Destination &wanted) const;
    // Names whose addresses count as the host's.
    std::vector<std::string> engineNames() const;

private:
    bool isEngineName(const std::string &host) const;
    bool isEnginePort(const Destination &wanted) const;
    bool mayReach(const Destination &wanted, const IpAddress &address, AddressClass kind) const;
    const std::string &proxyFor(int port) const;

    Rules m_rules;
    std::vector<NetworkRule> m_allow;
    std::vector<NetworkRule> m_allowPrivate;
};

// Whether a name can only mean something on a private network: it has one part, or ends in .local or the like.
bool isLocalName(std::string_view name);

} // namespace vitrine::relay
