// One box's network: it takes the connections that arrive from the box, within the box's share of the relay.
#pragma once

#include "relay/connection.h"
#include "relay/name_server.h"
#include "relay/redirect.h"

namespace vitrine::relay {

class BoxNetwork
{
public:
    // `folder` is the box's. `stirred` is called whenever there is something to collect.
    BoxNetwork(Machine &machine, const std::string &folder, Rules rules, std::function<void()> stirred);

    void open(UniqueFd listener, UniqueFd queries);
    // Ends every connection. What they have done can still be collected.
    void close();

    const Rules &rules() const { return m_context.policy.rules(); }
    void setRules(Rules rules);
    void setStep(std::string stepId) { m_context.stepId = std::move(stepId); }
    std::vector<NetworkEntry> collect();
    bool isDialling() const;

private:
    void listen();
    void accept();
    void admit(UniqueFd socket);
    std::optional<Refusal> checkRoom() const;

    BoxContext m_context;
    UniqueFd m_listener;
    Registration m_watch;
    std::optional<NameServer> m_nameServer;
    std::list<std::unique_ptr<Connection>> m_connections;
};

} // namespace vitrine::relay
