#include "client/tls_carrier.h"

#include <csignal>

namespace vitrine {

TlsCarrier::TlsCarrier(std::unique_ptr<TlsStream> verified, UniqueFd inner)
{
    m_pump.emplace(m_loop, SocketPump::Side{std::move(verified)},
                   SocketPump::Side{std::make_unique<PumpEnd>(std::move(inner))}, [this] { m_pump.reset(); });
    // The program may be holding signals back to read them, which works only while no thread takes them.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    m_thread = std::thread([this] { m_loop.run(); });
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

TlsCarrier::~TlsCarrier()
{
    m_loop.post([this] { m_loop.quit(); });
    m_thread.join();
}

} // namespace vitrine
