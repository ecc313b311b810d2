#include "boxd/socket_requests.h"

#include "protocol/port_messages.h"

#include <sys/socket.h>

namespace vitrine::boxd {

void serveSockets(Channel &engine)
{
    engine.onRequest<MakeSocket>([](const MakeSocket &request, const Done<MadeSocket> &done) {
        UniqueFd made(socket(request.ipv6 ? AF_INET6 : AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        TRY_ASYNC(done, checked(made.get(), "make a socket in the box"));
        MadeSocket reply;
        reply.attached.fds.push_back(std::move(made));
        done(std::move(reply));
    });
}

} // namespace vitrine::boxd
