// Puts TLS between a blocking client and its server. A thread carries the bytes, so that the client's own socket is a
// plain one, which is readable exactly when the server has said something.
#pragma once

#include "transport/tls.h"

#include <thread>

namespace vitrine {

class TlsCarrier
{
public:
    // `inner` is one end of a socket pair, whose other end is the client's.
    TlsCarrier(std::unique_ptr<TlsStream> verified, UniqueFd inner);
    ~TlsCarrier();

private:
    EventLoop m_loop;
    std::optional<SocketPump> m_pump;
    std::thread m_thread;
};

} // namespace vitrine
