#include "boxd/supervisor.h"

#include "core/files.h"
#include "core/process.h"
#include "core/text.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <sys/uio.h>
#include <sys/wait.h>

namespace vitrine::boxd {
namespace {

constexpr int reportFd = 20;

void report(SupervisorReport::Kind kind, int value, bool othersRemain = false)
{
    const SupervisorReport message{kind, value, othersRemain};
    (void)writeAll(reportFd, {reinterpret_cast<const char *>(&message), sizeof message});
}

[[noreturn]] void giveUp(SupervisorReport::Kind kind, int code)
{
    report(kind, code);
    _exit(1);
}

iovec part(const char *text)
{
    return {const_cast<char *>(text), std::strlen(text)};
}

// Runs in the supervisor's memory until the exec, so it allocates nothing.
[[noreturn]] void becomeCommand(char *const *argv)
{
    setsid();
    // When memory runs out, the kernel is to pick a command and never boxd.
    if (const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC); score >= 0)
        std::ignore = write(score, "1000", 4);
    std::signal(SIGPIPE, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    execvp(argv[0], argv);
    const int code = errno;
    const iovec line[] = {part(argv[0]), part(": "), part(code == ENOENT ? "command not found" : strerrordesc_np(code)),
                          part("\n")};
    std::ignore = writev(STDERR_FILENO, line, std::size(line));
    _exit(code == ENOENT ? 127 : 126);
}

pid_t startCommand(char *const *argv)
{
    const pid_t pid = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (pid == 0)
        becomeCommand(argv); // NOLINT(clang-analyzer-unix.Vfork)
    return pid;
}

bool hasChildren()
{
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, nullptr, WNOHANG | __WALL)) > 0) {
    }
    return reaped == 0;
}

[[noreturn]] void supervise(const Invocation &invocation, int reports)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    prctl(PR_SET_CHILD_SUBREAPER, 1UL);
    prctl(PR_SET_NAME, "vitrine-job");

    std::vector<std::pair<int, int>> descriptors = invocation.descriptors;
    descriptors.emplace_back(reportFd, reports);
    if (!arrangeDescriptors(descriptors))
        _exit(1);
    fcntl(reportFd, F_SETFD, FD_CLOEXEC);
    if (chdir(invocation.cwd.c_str()) < 0)
        giveUp(SupervisorReport::BadFolder, errno);

    std::vector<char *> environment = nullTerminated(invocation.environment);
    environ = environment.data(); // execvp searches the command's own PATH
    const pid_t command = startCommand(nullTerminated(invocation.argv).data());
    if (command < 0)
        giveUp(SupervisorReport::CannotStart, errno);
    close_range(0, reportFd - 1, 0);
    close_range(reportFd + 1, ~0U, 0);
    report(SupervisorReport::Started, command);

    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, __WALL)) > 0;) {
        if (ended == command)
            report(SupervisorReport::CommandEnded, status, hasChildren());
    }
    _exit(0);
}

} // namespace

Result<Supervisor> startSupervised(const Invocation &invocation)
{
    Pipe reports = TRY(makePipe());
    const pid_t pid = fork();
    if (pid < 0)
        return cannotStart(errno);
    if (pid == 0)
        supervise(invocation, reports.write.get());
    return Supervisor{pid, std::move(reports.read)};
}

Error cannotStart(int code)
{
    if (code != EAGAIN)
        return systemError("start the command", code);
    return {ErrorCode::NoCapacity, "The box is at its limit of processes (pids), so the command was not started.",
            "Stop what keeps starting processes, or start a box with a higher pids."};
}

} // namespace vitrine::boxd
