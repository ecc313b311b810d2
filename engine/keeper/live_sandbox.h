// One sandbox that is running, whether this keeper started it or an earlier one did.
#pragma once

#include "keeper/context.h"

namespace vitrine::keeper {

// The first process of the sandbox that listens on `socketPath`, if that is still running.
std::optional<Child> findListener(const std::string &socketPath);

class LiveSandbox
{
public:
    // `ended` is called once all of its processes are gone. Destroying this object then removes the cgroup.
    LiveSandbox(EventLoop &loop, Child process, Cgroup cgroup, std::function<void()> ended);

    // Binds `socketPath`, which the program gets as descriptor `controlFd`. `setUp` is called before `ended`.
    static Result<std::unique_ptr<LiveSandbox>> start(Context &context, SandboxSpec spec, Cgroup cgroup,
                                                      const std::string &socketPath, int controlFd, Done<void> setUp,
                                                      std::function<void()> ended);

    // The kernel ends the rest of a PID namespace with its first process.
    void kill();
    // Freezing also gives back the memory that the kernel can reclaim.
    Result<void> setFrozen(bool frozen);
    pid_t pid() const { return m_process.pid; }
    int pidFd() const { return m_process.pidFd.get(); }
    // Of one that has just been started. Holding it would keep the namespace alive.
    UniqueFd takeNetwork() { return std::move(m_network); }
    const Cgroup &cgroup() const { return m_cgroup; }

private:
    void finishSetUp();

    EventLoop &m_loop;
    Child m_process;
    Cgroup m_cgroup;
    UniqueFd m_report;
    UniqueFd m_network;
    Done<void> m_setUp;
    Registration m_reportWatch;
    Registration m_exitWatch;
    Registration m_reclaimer;
};

} // namespace vitrine::keeper
