#include "relay/threads.h"

#include <pthread.h>
#include <sched.h>

namespace vitrine::relay {

Result<void> startThread(std::function<void()> work)
{
    using Work = std::function<void()>;
    constexpr std::size_t stackBytes = 512 << 10;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, stackBytes);
    auto owned = std::make_unique<Work>(std::move(work));
    const auto run = [](void *given) -> void * {
        (*std::unique_ptr<Work>(static_cast<Work *>(given)))();
        return nullptr;
    };
    pthread_t thread{};
    const int problem = pthread_create(&thread, &attributes, run, owned.get());
    pthread_attr_destroy(&attributes);
    if (problem != 0)
        return systemError("start a thread", problem);
    (void)owned.release(); // NOLINT(bugprone-unused-return-value): the thread has it now
    return {};
}

Result<void> enterNetworkOf(int fd)
{
    return checked(setns(fd, CLONE_NEWNET), "enter the box's network");
}

} // namespace vitrine::relay
