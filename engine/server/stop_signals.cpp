#include "server/stop_signals.h"

#include <cerrno>
#include <csignal>
#include <sys/eventfd.h>

namespace vitrine {
namespace {

int stopEvent = -1;

void noteStop(int)
{
    const int saved = errno;
    eventfd_write(stopEvent, 1);
    errno = saved;
}

} // namespace

Result<int> catchStopSignals()
{
    if (stopEvent < 0)
        stopEvent = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    TRY(checked(stopEvent, "watch for signals"));
    struct sigaction action = {};
    action.sa_handler = noteStop;
    action.sa_flags = int(SA_RESTART | SA_RESETHAND);
    for (const int signal : {SIGINT, SIGTERM})
        TRY(checked(sigaction(signal, &action, nullptr), "watch for signals"));
    return stopEvent;
}

} // namespace vitrine
