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
        std::function<void(bool)> done;
        Registration watch;
    };
    // The watch keeps this alive until the process is reaped: a killed one may be waiting for the disk.
    const auto running = std::make_shared<Running>(Running{{pid, TRY(openPidFd(pid))}, std::move(done)});
    running->watch = loop.whenReadable(running->process.pidFd.get(), [running] {
        const Registration ended = std::move(running->watch);
        const bool succeeded = running->process.wait() == 0;
        if (const auto report = std::exchange(running->done, nullptr))
            report(succeeded);
    });
    return Registration([running] {
        if (std::exchange(running->done, nullptr))
            running->process.sendSignal(SIGKILL);
    });
}

} // namespace vitrine::keeper
