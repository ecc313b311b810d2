#include "core/process.h"

#include "core/files.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <cstring>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

namespace vitrine {
namespace {

struct SpawnSetup
{
    SpawnSetup()
    {
        posix_spawn_file_actions_init(&actions);
        posix_spawnattr_init(&attributes);
    }
    ~SpawnSetup()
    {
        posix_spawn_file_actions_destroy(&actions);
        posix_spawnattr_destroy(&attributes);
    }

    posix_spawn_file_actions_t actions{};
    posix_spawnattr_t attributes{};
};

int firstFreeAbove(const std::vector<std::pair<int, int>> &targetAndSource)
{
    int first = 3;
    for (const auto &[target, source] : targetAndSource)
        first = std::max(first, target + 1);
    return first;
}

// Copies of the sources above every target, so that filling one target cannot overwrite another's source.
Result<std::vector<UniqueFd>> copiesOutOfTheWay(const std::vector<std::pair<int, int>> &targetAndSource)
{
    std::vector<UniqueFd> copies;
    const int lowest = firstFreeAbove(targetAndSource);
    copies.reserve(targetAndSource.size());
    for (const auto &[target, source] : targetAndSource)
        copies.push_back(TRY(checkedFd(fcntl(source, F_DUPFD_CLOEXEC, lowest), "duplicate a descriptor")));
    return copies;
}

} // namespace

void Child::sendSignal(int signal) const
{
    syscall(SYS_pidfd_send_signal, pidFd.get(), signal, nullptr, 0);
}

int Child::wait() const
{
    int status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(pid, &status, 0)) < 0)
        return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Result<Child> spawn(const Command &command)
{
    SpawnSetup setup;
    const std::vector<UniqueFd> copies = TRY(copiesOutOfTheWay(command.descriptors));
    const int firstUnused = firstFreeAbove(command.descriptors);
    for (int fd = 0; fd < firstUnused; ++fd) {
        if (fd <= STDERR_FILENO)
            posix_spawn_file_actions_addopen(&setup.actions, fd, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_addclose(&setup.actions, fd);
    }
    for (std::size_t i = 0; i < copies.size(); ++i)
        posix_spawn_file_actions_adddup2(&setup.actions, copies[i].get(), command.descriptors[i].first);
    posix_spawn_file_actions_addclosefrom_np(&setup.actions, firstUnused);

    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&setup.attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&setup.attributes, &signals);
    posix_spawnattr_setflags(&setup.attributes, short(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF
                                                      | (command.newSession ? POSIX_SPAWN_SETSID : 0)));

    const std::vector<char *> argv = nullTerminated(command.argv);
    const std::vector<char *> variables =
        command.environment ? nullTerminated(*command.environment) : std::vector<char *>();
    Child child;
    if (const int code = posix_spawnp(&child.pid, argv[0], &setup.actions, &setup.attributes, argv.data(),
                                      command.environment ? variables.data() : environ))
        return systemError(concat("run ", command.argv[0]), code);
    child.pidFd = TRY(openPidFd(child.pid));
    return child;
}

Result<UniqueFd> openPidFd(pid_t pid)
{
    return checkedFd(syscall(SYS_pidfd_open, pid, 0), "refer to a process");
}

std::optional<std::string> findProgram(std::string_view name)
{
    const std::string folders = environmentValue("PATH") + ":/usr/bin:/bin:/usr/sbin:/sbin";
    for (const std::string_view folder : split(folders, ':')) {
        std::string path = concat(folder, '/', name);
        if (path.starts_with('/') && access(path.c_str(), X_OK) == 0)
            return path;
    }
    return std::nullopt;
}

Result<std::string> ownProgram(std::string_view name)
{
    std::array<char, PATH_MAX> self{};
    TRY(checked(readlink("/proc/self/exe", self.data(), self.size() - 1), "find the running program"));
    const std::string folder = parentOf(self.data());
    // A build tree has every program in one folder; an installation has bin and libexec/vitrine.
    for (const char *relative : {"/", "/../libexec/vitrine/", "/../../bin/"}) {
        std::string path = concat(folder, relative, name);
        if (access(path.c_str(), X_OK) == 0)
            return path;
    }
    return Error{ErrorCode::Unavailable, concat(name, " is missing from ", folder, "."),
                 "Build or install Vitrine again."};
}

std::vector<char *> nullTerminated(const std::vector<std::string> &strings)
{
    std::vector<char *> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string &string : strings)
        pointers.push_back(const_cast<char *>(string.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

Result<void> arrangeDescriptors(const std::vector<std::pair<int, int>> &targetAndSource)
{
    const std::vector<UniqueFd> copies = TRY(copiesOutOfTheWay(targetAndSource));
    TRY(checked(close_range(0, ~0U, CLOSE_RANGE_CLOEXEC), "close inherited descriptors"));
    for (std::size_t i = 0; i < copies.size(); ++i)
        TRY(checked(dup2(copies[i].get(), targetAndSource[i].first), "pass on a descriptor"));
    return {};
}

void raiseDescriptorLimit()
{
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

std::string signalName(int signal)
{
    const char *name = sigabbrev_np(signal);
    return name ? concat("SIG", name) : concat("SIG", signal);
}

Result<int> signalNumber(std::string_view name)
{
    for (int signal = 1; signal < NSIG; ++signal) {
        if (const std::string known = signalName(signal); known == name || known.substr(3) == name)
            return signal;
    }
    return invalidArgument(concat(inQuotes(name), " is not a signal."), "Name one, such as SIGINT or SIGTERM.");
}

std::string environmentValue(const char *name)
{
    const char *value = std::getenv(name);
    return value ? value : "";
}

} // namespace vitrine
