#include "keeper/live_sandbox.h"

#include "core/log.h"
#include "core/unix_socket.h"
#include "keeper/chore.h"

#include <csignal>
#include <poll.h>
#include <sys/socket.h>

namespace vitrine::keeper {

std::optional<Child> findListener(const std::string &socketPath)
{
    const Result<UniqueFd> connection = connectUnix(socketPath);
    ucred peer{};
    socklen_t size = sizeof peer;
    if (!connection || getsockopt(connection->get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0)
        return std::nullopt;
    Result<UniqueFd> pidFd = openPidFd(peer.pid);
    // While the connection stands its process lives, so the pid cannot have passed to another.
    pollfd hangUp{connection->get(), 0, 0};
    if (!pidFd || poll(&hangUp, 1, 0) != 0)
        return std::nullopt;
    return Child{peer.pid, pidFd.take()};
}

LiveSandbox::LiveSandbox(EventLoop &loop, Child process, Cgroup cgroup, std::function<void()> ended)
    : m_loop(loop)
    , m_process(std::move(process))
    , m_cgroup(std::move(cgroup))
{
    m_exitWatch = loop.whenReadable(pidFd(), [this, ended = std::move(ended)] {
        m_exitWatch.reset();
        finishSetUp();
        m_process.wait();
        ended();
    });
}

Result<std::unique_ptr<LiveSandbox>> LiveSandbox::start(Context &context, SandboxSpec spec, Cgroup cgroup,
                                                        const std::string &socketPath, int controlFd, Done<void> setUp,
                                                        std::function<void()> ended)
{
    const UniqueFd control = TRY(newUnixSocket());
    TRY(bindTo(control.get(), socketPath));
    spec.descriptors.emplace_back(controlFd, control.get());
    spec.listeners.emplace_back(control.get(), "");

    StartedSandbox started = TRY(startSandbox(spec, cgroup, context.filter));
    auto sandbox =
        std::make_unique<LiveSandbox>(context.loop, std::move(started.process), std::move(cgroup), std::move(ended));
    sandbox->m_report = std::move(started.report);
    sandbox->m_network = std::move(started.network);
    sandbox->m_setUp = std::move(setUp);
    sandbox->m_reportWatch =
        context.loop.whenReadable(sandbox->m_report.get(), [self = sandbox.get()] { self->finishSetUp(); });
    return sandbox;
}

void LiveSandbox::finishSetUp()
{
    m_reportWatch.reset();
    if (const UniqueFd report = std::move(m_report))
        std::exchange(m_setUp, nullptr)(setUpOutcome(report.get()));
}

void LiveSandbox::kill()
{
    m_process.sendSignal(SIGKILL);
    // On cgroup v1 a frozen process dies only once it is thawed.
    logFailure(setFrozen(false));
}

Result<void> LiveSandbox::setFrozen(bool frozen)
{
    TRY(m_cgroup.setFrozen(frozen));
    m_reclaimer.reset();
    if (frozen && m_cgroup.hasMemoryToReclaim()) {
        Result<Registration> chore = startChore(
            m_loop, [this] { return m_cgroup.reclaim(), Result<void>(); }, [](bool) {});
        logFailure(chore);
        if (chore)
            m_reclaimer = chore.take();
    }
    return {};
}

} // namespace vitrine::keeper
