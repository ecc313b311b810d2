#include "keeper/chore.h"

#include "core/log.h"

#include <csignal>

namespace vitrine::keeper {

Result<Registration> startChore(EventLoop &loop, const std::function<Result<void>()> &work,
                                std::function<void(bool)> done)
{
    const pid_t pid = fork();
    TRY(checked(pid, "start a process"));
    if (pid == 0) {
        close_range(3, ~0U, 0);
        const Result<void> outcome = work();
        logFailure(outcome);
        _exit(outcome ? 0 : 1);
    }
    struct Running
    {
        Child process;
        Registration watch;
    };
    const auto running = std::make_shared<Running>(Running{{pid, TRY(openPidFd(pid))}});
    running->watch = loop.whenReadable(running->process.pidFd.get(), [&chore = *running, done = std::move(done)] {
        chore.watch.reset();
        done(chore.process.wait() == 0);
    });
    return Registration([running] {
        if (!running->watch)
            return;
        running->watch.reset();
        running->process.sendSignal(SIGKILL);
        running->process.wait();
    });
}

} // namespace vitrine::keeper
