#include "boxd/supervisor.h"

#include "boxd/box_environment.h"
#include "boxd/tester.h"
#include "core/files.h"
#include "core/memory_file.h"
#include "core/process.h"
#include "core/text.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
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
[[noreturn]] void becomeCommand(char *const *argv, bool hasTerminal, const Tester *user)
{
    setsid();
    // From here, since the command may kill its supervisor before that runs again.
    report(SupervisorReport::Started, getpid());
    if (hasTerminal)
        ioctl(STDIN_FILENO, TIOCSCTTY, 0);
    // When memory runs out, the kernel is to pick a command and never boxd.
    if (const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC); score >= 0)
        std::ignore = write(score, "1000", 4);
    if (user
        && (syscall(SYS_setresgid, user->gid, user->gid, user->gid) < 0
            || syscall(SYS_setresuid, user->uid, user->uid, user->uid) < 0))
        _exit(126);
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

pid_t startCommand(char *const *argv, bool hasTerminal, const Tester *user)
{
    const pid_t pid = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (pid == 0)
        becomeCommand(argv, hasTerminal, user); // NOLINT(clang-analyzer-unix.Vfork)
    return pid;
}

bool hasChildren()
{
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, nullptr, WNOHANG | __WALL)) > 0) {
    }
    return reaped == 0;
}

[[noreturn]] void supervise(const Invocation &invocation, const std::vector<std::pair<int, int>> &descriptors)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    prctl(PR_SET_CHILD_SUBREAPER, 1UL);
    prctl(PR_SET_NAME, "vitrine-job");

    if (!arrangeDescriptors(descriptors))
        _exit(1);
    fcntl(reportFd, F_SETFD, FD_CLOEXEC);
    if (chdir(invocation.cwd.c_str()) < 0)
        giveUp(SupervisorReport::BadFolder, errno);

    std::vector<std::string> variables = invocation.environment;
    const Result<Tester> tester = invocation.asTester ? prepareTester() : Tester();
    if (!tester)
        giveUp(SupervisorReport::NoTester, tester.error().systemCode);
    if (invocation.asTester && invocation.hasTerminal)
        std::ignore = fchown(STDIN_FILENO, tester->uid, gid_t(-1));
    for (const StringMap *more : {&tester->environment, &invocation.callersVariables}) {
        for (const auto &[name, value] : *more)
            setVariable(variables, name, value);
    }

    if (const rlimit nothing{}; invocation.writesNoFiles && setrlimit(RLIMIT_FSIZE, &nothing) < 0)
        giveUp(SupervisorReport::CannotStart, errno);
    std::vector<char *> environment = nullTerminated(variables);
    environ = environment.data(); // execvp searches the command's own PATH
    const pid_t command = startCommand(nullTerminated(invocation.argv).data(), invocation.hasTerminal,
                                       invocation.asTester ? &*tester : nullptr);
    if (command < 0)
        giveUp(SupervisorReport::CannotStart, errno);
    close_range(0, reportFd - 1, 0);
    close_range(reportFd + 1, ~0U, 0);

    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, __WALL)) > 0;) {
        if (ended == command)
            report(SupervisorReport::CommandEnded, status, hasChildren());
    }
    _exit(0);
}

} // namespace

Result<Supervisor> startSupervised(const Invocation &invocation, const std::array<UniqueFd, 3> &standard)
{
    Pipe reports = TRY(makePipe());
    const UniqueFd script = invocation.script ? TRY(memoryFile(*invocation.script)) : UniqueFd();
    std::vector<std::pair<int, int>> descriptors{{reportFd, reports.write.get()}};
    for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        descriptors.emplace_back(fd, standard[fd].get());
    if (script)
        descriptors.emplace_back(scriptFd, script.get());

    const pid_t pid = fork();
    if (pid < 0)
        return errorFrom({SupervisorReport::CannotStart, errno}, {});
    if (pid == 0)
        supervise(invocation, descriptors);
    return Supervisor{pid, std::move(reports.read)};
}

Error errorFrom(const SupervisorReport &report, const std::string &cwd)
{
    if (report.kind == SupervisorReport::BadFolder) {
        return invalidArgument(systemError("enter the cwd " + inQuotes(cwd), report.value).message,
                               "Create the folder first, or give one that exists. A relative cwd starts at /work.");
    }
    if (report.kind == SupervisorReport::NoTester)
        return {ErrorCode::Conflict, systemError("set up the user tester", report.value).message,
                "Check /etc, /home and /tmp in the box."};
    if (report.value != EAGAIN)
        return systemError("start the command", report.value);
    return {ErrorCode::NoCapacity, "The box is at its limit of processes (pids), so the command was not started.",
            "Stop the command that keeps starting processes with sandbox_procs, or start a box with a higher pids."};
}

} // namespace vitrine::boxd
