// Opens the far side of one connection: asks the policy, resolves the name, and dials the server, the proxy or a box.
#pragma once

#include "relay/context.h"
#include "relay/dialer.h"
#include "relay/proxy_talk.h"

namespace vitrine::relay {

// Bounds what the kernel holds for a socket whose other end is in a box, where no round trip needs more.
void limitBuffers(int socket);
// The kernel charges the relay for these buffers and not the box, so most of a box's connections get small ones.
void shrinkBuffers(int socket);

class Passage
{
public:
    struct Opened
    {
        UniqueFd socket;
        std::string early;                     // bytes from the server that have been read already
        std::optional<ProxiedRequest> request; // if the proxy wants a request, not a tunnel
    };

    // `done` may destroy the passage. It fails with the reason as its message, and verdict() tells a refusal.
    Passage(BoxContext &box, Destination wanted, bool isRoomy, Done<Opened> done);
    void open();

    const Verdict &verdict() const { return m_verdict; }
    const std::vector<IpAddress> &found() const { return m_found; }

private:
    void judge(const Result<Resolver::Addresses> &resolved);
    Dialer::Sockets ownSockets() const;
    void dialHost(const std::string &host, int port, Done<UniqueFd> then);
    void dialBox();
    void askProxy(UniqueFd socket);
    void hearProxy();
    Done<UniqueFd> orFail(std::string prefix, std::function<void(UniqueFd)> then);
    Done<UniqueFd> thenOpen(std::string prefix);
    void fail(std::string reason);
    void finish(Result<Opened> outcome);

    BoxContext &m_box;
    Destination m_wanted;
    bool m_isRoomy;
    Done<Opened> m_done;
    Verdict m_verdict;
    std::vector<IpAddress> m_found;
    std::unique_ptr<Dialer> m_dialer;
    std::optional<TunnelRequest> m_tunnel;
    UniqueFd m_proxy;
    Registration m_proxyWatch;
    Registration m_deadline;
    Guard m_guard;
};

} // namespace vitrine::relay
