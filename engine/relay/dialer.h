// Connects to the first of several addresses that answers, trying the next while a slow one is still under way.
#pragma once

#include "core/event_loop.h"
#include "protocol/ip_address.h"

#include <list>

namespace vitrine::relay {

class Dialer
{
public:
    // Makes an unconnected, non-blocking TCP socket of a family.
    using Sockets = std::function<Result<UniqueFd>(int family)>;
    static Result<UniqueFd> ownSocket(int family);

    // `done` is called in a later turn, and may destroy the dialer. Its error's message is the bare cause.
    Dialer(EventLoop &loop, std::vector<IpAddress> addresses, int port, Sockets sockets, Done<UniqueFd> done);

private:
    struct Attempt
    {
        UniqueFd socket;
        Registration watch;
    };

    void tryNext();
    void settle(std::list<Attempt>::iterator attempt);
    void noteFailure(int code);
    void finish(Result<UniqueFd> outcome);

    EventLoop &m_loop;
    std::vector<IpAddress> m_addresses;
    std::size_t m_next = 0;
    int m_port;
    Sockets m_sockets;
    Done<UniqueFd> m_done;
    std::list<Attempt> m_attempts;
    int m_failure = 0;
    Registration m_stagger;
};

} // namespace vitrine::relay
