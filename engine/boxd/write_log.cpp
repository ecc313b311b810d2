#include "boxd/write_log.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <sys/signalfd.h>

namespace vitrine::boxd {

WriteLog::WriteLog()
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGRTMIN);
    m_signals.reset(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
    sigaddset(&signals, SIGIO); // sent instead when the queue is full
    sigprocmask(SIG_BLOCK, &signals, nullptr);
}

Registration WriteLog::watch(int fd, std::function<void()> written)
{
    poll(); // what is queued for this number was about an earlier pipe
    fcntl(fd, F_SETOWN, getpid());
    fcntl(fd, F_SETSIG, SIGRTMIN);
    fcntl(fd, F_SETFL, O_NONBLOCK | O_ASYNC);
    m_watchers[fd] = std::move(written);
    return Registration([this, fd] { m_watchers.erase(fd); });
}

void WriteLog::poll()
{
    std::array<signalfd_siginfo, 128> batch; // NOLINT(cppcoreguidelines-pro-type-member-init)
    ssize_t size = sizeof batch;
    for (int round = 0; round < 16 && size == sizeof batch; ++round) {
        size = read(m_signals.get(), batch.data(), sizeof batch);
        for (ssize_t i = 0; i < size / ssize_t(sizeof batch[0]); ++i) {
            if (const auto watcher = m_watchers.find(batch[i].ssi_fd); watcher != m_watchers.end())
                watcher->second();
        }
    }
}

} // namespace vitrine::boxd
