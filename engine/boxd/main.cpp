// vitrine-boxd: the first process of a box. It runs the box's commands for the engine.
#include "boxd/jobs.h"
#include "core/log.h"
#include "protocol/channel_server.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/signalfd.h>

using namespace vitrine;
using namespace vitrine::boxd;

int main()
{
    if (getpid() != 1) {
        logLine("This is a part of Vitrine that only runs as the first process of a box.");
        return 2;
    }
    // The box's root has no CAP_SYS_PTRACE, so this closes boxd's memory and descriptors to it. Signals from inside a
    // PID namespace do not reach a first process that has no handler for them.
    if (prctl(PR_SET_DUMPABLE, 0UL) < 0)
        return 1;
    prctl(PR_SET_NAME, "vitrine-boxd");
    std::signal(SIGPIPE, SIG_IGN);
    sigset_t childEnded;
    sigemptyset(&childEnded);
    sigaddset(&childEnded, SIGCHLD);
    sigprocmask(SIG_BLOCK, &childEnded, nullptr);
    const UniqueFd signals(signalfd(-1, &childEnded, SFD_CLOEXEC | SFD_NONBLOCK));

    std::vector<std::string> environment;
    for (char **entry = environ; *entry; ++entry)
        environment.emplace_back(*entry);

    EventLoop loop;
    Jobs jobs(loop, std::move(environment));
    const Registration reaper = loop.whenReadable(signals.get(), [&] {
        signalfd_siginfo ignored{};
        if (read(signals.get(), &ignored, sizeof ignored) > 0)
            jobs.reapChildren();
    });
    const ChannelServer engines(loop, UniqueFd(controlFd), [&jobs](Channel &engine) { jobs.serve(engine); });
    loop.run();
    return 0;
}
