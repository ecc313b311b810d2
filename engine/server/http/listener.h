// A listening TCP socket, and the connections that it accepts.
#pragma once

#include "core/event_loop.h"
#include "protocol/address.h"

namespace vitrine {

struct ListeningSocket
{
    UniqueFd fd;
    Authority address; // where a program on this machine reaches it
};

// Fails with Conflict if the port is taken.
Result<ListeningSocket> listenOn(const Authority &address);
// Whether only this machine can reach a numeric address.
bool isLoopbackAddress(std::string_view host);
// The numeric address of this end of a socket.
Authority localAddress(int socket);

class Acceptor
{
public:
    Acceptor(EventLoop &loop, UniqueFd listening, std::function<void(UniqueFd)> accepted);

private:
    void watch();
    void accept();

    EventLoop &m_loop;
    UniqueFd m_listening;
    std::function<void(UniqueFd)> m_accepted;
    Registration m_wait;
};

} // namespace vitrine
