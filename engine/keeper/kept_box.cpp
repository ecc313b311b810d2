#include "keeper/kept_box.h"

#include "core/files.h"
#include "core/log.h"
#include "core/text.h"
#include "core/unix_socket.h"
#include "isolation/id_space.h"
#include "protocol/boxd_messages.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace vitrine::keeper {
namespace {

Result<void> makeBoxFolders(const std::string &folder)
{
    TRY(checked(mkdir(folder.c_str(), 0700), "create the box's folder"));
    TRY(checked(chmod(folder.c_str(), 0700), "create the box's folder")); // or it may pass on a set-group-id bit
    for (const char *name : {upperFolder, scratchFolder, workFolder}) {
        const std::string path = folder + name;
        TRY(checked(mkdir(path.c_str(), 0755), "create the box's folder"));
        TRY(checked(chown(path.c_str(), boxRootId, boxRootId), "give the box its folder"));
    }
    return {};
}

// The descriptor comes out of a box, so it is checked to be what it should.
Result<UniqueFd> displayHeldBy(int boxPidFd)
{
    UniqueFd display =
        TRY(checkedFd(syscall(SYS_pidfd_getfd, boxPidFd, boxd::displayFd, 0), "take over a box's X socket"));
    int listens = 0;
    socklen_t size = sizeof listens;
    if (getsockopt(display.get(), SOL_SOCKET, SO_ACCEPTCONN, &listens, &size) < 0 || listens == 0)
        return Error{ErrorCode::Internal, "A box no longer holds its X socket."};
    return display;
}

// In a process of its own: a large tree takes seconds, and the keeper has one thread.
Result<Child> deleteInBackground(const std::string &folder)
{
    const pid_t pid = fork();
    TRY(checked(pid, "start deleting a box's files"));
    if (pid == 0) {
        close_range(3, ~0U, 0);
        const Result<void> removed = removeTree(folder);
        logFailure(removed);
        _exit(removed ? 0 : 1);
    }
    return Child{pid, TRY(openPidFd(pid))};
}

} // namespace

Box::Box(Context &context, const std::string &id, std::function<void()> changed)
    : m_context(context)
    , m_folder(context.folder.box(id))
    , m_changed(std::move(changed))
{
    m_record.spec.id = id;
}

std::string Box::cgroupName() const
{
    return "vitrine-" + m_record.spec.id;
}

void Box::start(StartBox request, const Done<Limits> &done)
{
    const Attachments attached = std::move(request.attached);
    m_record = {request, m_context.cgroups, {}};
    m_screen.emplace(m_context, m_record, false, [this] { handleChange(); });
    TRY_ASYNC(done, launch(attached.fds.empty() ? m_context.null.get() : attached.fds[0].get(), done));
}

Result<void> Box::launch(int imageLease, const Done<Limits> &done)
{
    TRY(makeBoxFolders(m_folder));
    TRY(m_record.save(m_folder));
    Cgroup cgroup(m_record.cgroups, cgroupName());
    TRY(cgroup.create(boxLimits(m_record.spec)));
    Limits limits = m_record.spec.limits;
    limits.notEnforced = cgroup.notEnforced();

    m_display = TRY(newUnixSocket());
    const UniqueFd oomCounter = cgroup.openOomCounter();
    const int null = m_context.null.get();
    SandboxSpec spec = boxPlan(m_record.spec, m_folder, m_context.allowance);
    spec.program = TRY(m_context.programs.get(m_record.spec.boxdProgram));
    spec.listeners = {{m_display.get(), displaySocketPath}};
    spec.descriptors = {{STDIN_FILENO, null},
                        {STDOUT_FILENO, null},
                        {STDERR_FILENO, null},
                        {boxd::displayFd, m_display.get()},
                        {boxd::imageLeaseFd, imageLease},
                        {boxd::oomCounterFd, oomCounter ? oomCounter.get() : null}};
    const auto setUp = [this, limits, done](const Result<void> &outcome) {
        TRY_ASYNC(done, outcome);
        m_screen->serve(std::move(m_display), m_sandbox->pidFd());
        done(limits);
    };
    m_sandbox = TRY(LiveSandbox::start(m_context, std::move(spec), std::move(cgroup),
                                       m_context.folder.boxdSocket(m_record.spec.id), boxd::controlFd, setUp,
                                       [this] { handleEnd(); }));
    return {};
}

void Box::adopt()
{
    if (Result<BoxRecord> record = BoxRecord::load(m_folder); record && record->spec.id == m_record.spec.id)
        m_record = record.take();
    m_screen.emplace(m_context, m_record, true, [this] { handleChange(); });
    Cgroup cgroup(m_record.cgroups, cgroupName());
    std::optional<Child> process = findListener(m_context.folder.boxdSocket(m_record.spec.id));
    if (!process)
        return m_screen->close();
    m_sandbox =
        std::make_unique<LiveSandbox>(m_context.loop, std::move(*process), std::move(cgroup), [this] { handleEnd(); });
    Result<UniqueFd> display = displayHeldBy(m_sandbox->pidFd());
    logFailure(display);
    if (display)
        m_screen->serve(display.take(), m_sandbox->pidFd());
}

void Box::startScreen(Done<void> done)
{
    m_screen->start(std::move(done));
}

void Box::handleEnd()
{
    m_screen->close();
    m_display.reset();
    m_sandbox.reset();
    handleChange();
}

void Box::handleChange()
{
    if (m_removals.empty())
        m_changed();
    else if (!m_sandbox && !m_screen->hasProcesses())
        deleteFiles();
}

void Box::remove(Done<void> done)
{
    m_removals.push_back(std::move(done));
    if (m_removals.size() > 1)
        return;
    m_screen->close();
    if (m_sandbox)
        m_sandbox->kill();
    handleChange();
}

void Box::deleteFiles()
{
    Result<Child> deleter = deleteInBackground(m_folder);
    if (!deleter)
        return finishRemoval(deleter.error());
    m_deleter = deleter.take();
    m_deleterWatch = m_context.loop.whenReadable(m_deleter.pidFd.get(), [this] {
        m_deleterWatch.reset();
        if (m_deleter.wait() == 0)
            return finishRemoval({});
        finishRemoval(Error{ErrorCode::Internal,
                            "The box's processes have ended, but not all of its files could be deleted.",
                            "See logs/keeper.log in the data folder, then stop it again."});
    });
}

void Box::finishRemoval(const Result<void> &outcome)
{
    // The first of these may destroy this object.
    for (const Done<void> &done : std::exchange(m_removals, {}))
        done(outcome);
}

KeptBox Box::state() const
{
    return {{m_record.spec.id}, bool(m_sandbox), m_screen->isOn()};
}

Usage Box::usage() const
{
    const CgroupCounters counters = m_sandbox ? m_sandbox->cgroup().counters() : CgroupCounters();
    const auto inTenths = [](std::int64_t amount, std::int64_t unit) {
        return double(std::int64_t(amount * 10 / unit)) / 10;
    };
    Usage usage;
    if (counters.memoryBytes)
        usage.memoryMb = inTenths(*counters.memoryBytes, 1 << 20);
    if (counters.cpuMicros)
        usage.cpuSec = double(std::int64_t(*counters.cpuMicros / 1000)) / 1000;
    usage.pids = counters.pids;
    usage.oomKills = counters.oomKills;
    return usage;
}

bool Box::isBusy() const
{
    return m_sandbox || m_screen->hasProcesses() || !m_removals.empty();
}

} // namespace vitrine::keeper
