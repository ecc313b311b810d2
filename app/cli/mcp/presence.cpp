#include "cli/mcp/presence.h"

#include "client/client.h"
#include "core/ids.h"

#include <sys/eventfd.h>

namespace vitrine::cli {
namespace {

constexpr Millis firstPause = 250ms;
constexpr Millis longestPause = 4s;

// Never starts an engine: an agent that makes no call has no need of one.
Result<Client> runningEngine(int interrupt)
{
    const std::optional<Endpoint> named = endpointFromEnvironment();
    return Client::of(named ? *named : TRY(findLocalEngine(TRY(DataFolder::fromEnvironment()), Role::Agent)),
                      interrupt);
}

} // namespace

Presence::~Presence()
{
    if (!m_thread.joinable())
        return;
    eventfd_write(m_interrupt.get(), 1);
    m_thread.join();
}

const std::string &Presence::session()
{
    if (m_interrupt)
        return m_session;
    m_interrupt = UniqueFd(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
    if (m_interrupt) {
        m_session = newId("agent");
        m_thread = std::thread([this] { attend(); });
    }
    return m_session;
}

void Presence::attend() const
{
    Millis pause = firstPause;
    const auto heard = [&pause](std::string_view) {
        pause = firstPause;
        return Result<void>();
    };
    do {
        pause = std::min(pause * 2, longestPause);
        if (Result<Client> engine = runningEngine(m_interrupt.get()))
            (void)engine->fetch(operations::attend, Json::object({{"session", m_session}}), heard);
    } while (pauseFor(pause, m_interrupt.get()));
}

} // namespace vitrine::cli
