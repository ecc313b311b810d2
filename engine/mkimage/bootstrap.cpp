#include "mkimage/bootstrap.h"

#include "core/event_loop.h"
#include "core/files.h"
#include "core/process.h"
#include "core/text.h"
#include "isolation/id_space.h"
#include "mkimage/host_npm.h"

#include <array>
#include <csignal>
#include <grp.h>
#include <poll.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>

namespace vitrine {
namespace {

// Where the scripts in resources/images/bootstrap expect things.
constexpr const char *stage = "/tmp";
constexpr const char *stagedRootfs = "/tmp/rootfs";
constexpr std::string_view stagedRecipes = "/tmp/recipes/";
constexpr std::string_view stagedHostFiles = "/tmp/host/";
constexpr int progressFd = 9;

constexpr std::size_t maxLineBytes = 16384;
constexpr std::uint64_t minFreeBytes = 32 << 20;
constexpr std::chrono::minutes maxSilence = 20min;

sigset_t interruptions()
{
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGTERM, SIGINT, SIGHUP})
        sigaddset(&signals, signal);
    return signals;
}

Result<void> writeStaged(const std::string &path, std::string_view content)
{
    TRY(makeFolders(parentOf(path), 0755));
    const mode_t mode = content.starts_with("#!") ? 0755 : 0644;
    return writeAll(TRY(openFile(path, O_WRONLY | O_CREAT | O_EXCL, mode)).get(), content);
}

// The root, which is the working directory, gets a plain path that a box's ids can reach wherever the store is.
// Everything else is in memory, so no password of the host's touches the store.
Result<void> prepareStage(const Recipe &recipe, const HostApt &apt, const HostNpm &npm)
{
    TRY(checked(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make the build's mounts private"));
    TRY(checked(mount("stage", stage, "tmpfs", MS_NODEV | MS_NOSUID, nullptr), "mount a tmpfs for the build"));
    TRY(makeFolders(stagedRootfs, 0755));
    TRY(checked(mount(".", stagedRootfs, nullptr, MS_BIND, nullptr), "mount the new image"));
    TRY(checked(chdir(stage), "enter the build's folder"));
    for (const Resource &file : recipe.files)
        TRY(writeStaged(concat(stagedRecipes, file.path), file.content));
    TRY(writeStaged(concat(stagedHostFiles, "apt.conf"), apt.configuration));
    TRY(writeStaged(concat(stagedHostFiles, "auth.conf"), apt.logins));
    TRY(writeStaged(concat(stagedHostFiles, "npmrc"), npm.configuration));
    TRY(writeStaged(concat(stagedHostFiles, "npm-ca.pem"), npm.certificates));
    // The kernel refuses this where the host's /proc is partly hidden, as in a container. The host's then has to do.
    mount("proc", "/proc", "proc", MS_NODEV | MS_NOSUID | MS_NOEXEC, nullptr);
    return {};
}

std::vector<std::string> scriptEnvironment(const Recipe &recipe, const HostApt &apt)
{
    std::vector<std::string> variables{"PATH=/usr/sbin:/usr/bin:/sbin:/bin",
                                       "HOME=/root",
                                       "LC_ALL=C.UTF-8",
                                       "IMAGE=" + recipe.name,
                                       "LAYERS=" + join(recipe.layers, " "),
                                       "MIRROR=" + apt.mirrors.main,
                                       "SECURITY_MIRROR=" + apt.mirrors.security,
                                       "LIKELY_SECURITY_MIRROR=" + apt.mirrors.likelySecurity};
    for (const char *name : {"http_proxy", "https_proxy", "no_proxy"}) {
        if (const std::string value = environmentValue(name); !value.empty())
            variables.push_back(concat(name, '=', value));
    }
    return variables;
}

// In the first process of the new namespaces. When it ends, the kernel ends the rest and drops their mounts.
Result<void> becomeScript(const Recipe &recipe, const HostApt &apt, int go, int output, int progress)
{
    char byte = 0;
    if (read(go, &byte, 1) != 1)
        return Error{ErrorCode::Unavailable, "The builder has ended."};
    const HostNpm npm = readHostNpm(); // while the user's files can still be read
    TRY(checked(setgroups(0, nullptr), "drop the user's groups"));
    TRY(checked(setresgid(0, 0, 0), "take a box's group"));
    TRY(checked(setresuid(0, 0, 0), "become a box's root"));
    // Only now, because a change of ids clears it. A builder that ended before has closed the pipe.
    TRY(checked(prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the build to its builder"));
    if (pollfd builder{go, 0, 0}; poll(&builder, 1, 0) > 0)
        return Error{ErrorCode::Unavailable, "The builder has ended."};

    constexpr std::string_view hostName = "box";
    TRY(checked(sethostname(hostName.data(), hostName.size()), "set the build's host name"));
    TRY(prepareStage(recipe, apt, npm));
    const UniqueFd nothing = TRY(openFile("/dev/null", O_RDONLY));
    TRY(arrangeDescriptors(
        {{STDIN_FILENO, nothing.get()}, {STDOUT_FILENO, output}, {STDERR_FILENO, output}, {progressFd, progress}}));
    const sigset_t signals = interruptions();
    sigprocmask(SIG_UNBLOCK, &signals, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
    const std::vector<std::string> argv{concat(stagedRecipes, "bootstrap/build.sh")};
    const std::vector<std::string> variables = scriptEnvironment(recipe, apt);
    execve(argv[0].c_str(), nullTerminated(argv).data(), nullTerminated(variables).data());
    return systemError("run the recipe");
}

// apt can hang for good when a download finds the disk full, so the build is ended just before. The kernel offers an
// ordinary user no notice of that.
std::optional<std::string> reasonToGiveUp(std::chrono::nanoseconds silence)
{
    struct statvfs disk = {};
    if (statvfs(".", &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < minFreeBytes)
        return "No space left on device";
    if (silence > maxSilence)
        return concat("Nothing has happened for ", maxSilence.count(), " minutes");
    return std::nullopt;
}

// Passes on the lines of a pipe until its last writer has gone.
class LineReader
{
public:
    LineReader(EventLoop &loop, UniqueFd pipe, const std::function<void(std::string_view)> &onLine)
        : m_pipe(std::move(pipe))
        , m_onLine(onLine)
        , m_watch(loop.whenReadable(m_pipe.get(), [this] { readSome(); }))
    {}

    bool isOpen() const { return bool(m_watch); }

private:
    void readSome()
    {
        std::array<char, 4096> block{};
        const ssize_t count = TEMP_FAILURE_RETRY(read(m_pipe.get(), block.data(), block.size()));
        if (count <= 0)
            m_watch.reset();
        for (const char c : count > 0 ? std::string_view(block.data(), count) : "\n") {
            if (c == '\n' && !m_line.empty())
                m_onLine(std::exchange(m_line, {}));
            else if (c != '\n' && m_line.size() < maxLineBytes)
                m_line += c;
        }
    }

    UniqueFd m_pipe;
    const std::function<void(std::string_view)> &m_onLine;
    std::string m_line;
    Registration m_watch;
};

} // namespace

Result<int> bootstrap(const Recipe &recipe, const HostApt &apt, const std::string &rootfs,
                      const std::function<void(std::string_view)> &onLine)
{
    const sigset_t signals = interruptions();
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    const UniqueFd interrupted = TRY(checkedFd(signalfd(-1, &signals, SFD_CLOEXEC), "wait for signals"));
    Pipe go = TRY(makePipe());
    Pipe output = TRY(makePipe());
    Pipe progress = TRY(makePipe());
    TRY(checked(chdir(rootfs.c_str()), concat("enter ", rootfs)));

    constexpr long namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWUTS | CLONE_NEWIPC;
    const auto pid = pid_t(syscall(SYS_clone, namespaces | SIGCHLD, nullptr, nullptr, nullptr, nullptr));
    TRY(checked(pid, "create the namespaces for the build"));
    if (pid == 0) {
        go.write.reset();
        const Result<void> failed = becomeScript(recipe, apt, go.read.get(), output.write.get(), progress.write.get());
        (void)writeAll(output.write.get(), concat("E: ", failed.error().message, '\n'));
        _exit(1);
    }
    output.write.reset();
    progress.write.reset();
    const Child script{pid, TRY(openPidFd(pid))};
    TRY(mapBoxIds(pid));
    TRY(writeAll(go.write.get(), "g"));

    EventLoop loop;
    auto lastHeard = loop.clock().steady();
    const std::function<void(std::string_view)> hear = [&](std::string_view line) {
        lastHeard = loop.clock().steady();
        onLine(line);
    };
    LineReader outputLines(loop, std::move(output.read), hear);
    LineReader progressLines(loop, std::move(progress.read), hear);
    Registration interruption;
    interruption = loop.whenReadable(interrupted.get(), [&] {
        script.sendSignal(SIGKILL);
        interruption.reset();
    });
    while (outputLines.isOpen() || progressLines.isOpen()) {
        loop.dispatch(1s);
        if (const std::optional<std::string> reason = reasonToGiveUp(loop.clock().steady() - lastHeard)) {
            script.sendSignal(SIGKILL);
            onLine("E: " + *reason);
            break;
        }
    }
    const int exitCode = script.wait();
    if (exitCode != 0 && wasInterrupted())
        return Error{ErrorCode::Unavailable, "The build was interrupted."};
    return exitCode;
}

bool wasInterrupted()
{
    const sigset_t signals = interruptions();
    sigset_t pending;
    sigpending(&pending);
    sigandset(&pending, &pending, &signals);
    return sigisemptyset(&pending) == 0;
}

} // namespace vitrine
