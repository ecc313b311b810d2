#include "server/stop_signals.h"

#include <cerrno>
#include <csignal>
#include <initializer_list>
#include <sys/eventfd.h>

namespace vitrine {
namespace {

int stopEvent = -1;
int reloadEvent = -1;

void noteSignal(int signal)
{
    const int saved = errno;
    eventfd_write(signal == SIGHUP ? reloadEvent : stopEvent, 1);
    errno = saved;
}

Result<int> catchSignals(int &event, std::initializer_list<int> signals, unsigned flags)
{
    if (event < 0)
        event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    TRY(checked(event, "watch for signals"));
    struct sigaction action = {};
    action.sa_handler = noteSignal;
    action.sa_flags = int(flags);
    for (const int signal : signals)
        TRY(checked(sigaction(signal, &action, nullptr), "watch for signals"));
    return int(event);
}

} // namespace

Result<int> catchStopSignals()
{
    return catchSignals(stopEvent, {SIGINT, SIGTERM}, SA_RESTART | SA_RESETHAND);
}

Result<int> catchReloadSignal()
{
    return catchSignals(reloadEvent, {SIGHUP}, SA_RESTART);
}

} // namespace vitrine
