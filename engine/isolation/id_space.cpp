#include "isolation/id_space.h"

#include "core/files.h"
#include "core/process.h"
#include "core/text.h"

#include <algorithm>
#include <cerrno>
#include <linux/nsfs.h>
#include <pwd.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

namespace vitrine {
namespace {

// Above the ranges that useradd and systemd hand out, and below 2^31, where programs start to mistake ids for negative.
constexpr std::uint32_t rootsFirstId = 2'000'000'000;

std::string userName()
{
    const passwd *entry = getpwuid(geteuid());
    return entry ? entry->pw_name : std::to_string(geteuid());
}

std::int64_t endOfRanges(std::string_view table)
{
    std::int64_t end = 100000;
    for (const std::string_view line : split(table, '\n')) {
        if (const auto parts = split(trimmed(line), ':'); parts.size() == 3)
            end = std::max(end, parseInteger(parts[1]).value_or(0) + parseInteger(parts[2]).value_or(0));
    }
    return end;
}

bool settingIs(const char *path, std::string_view value)
{
    return trimmed(readFile(path).valueOr("")) == value;
}

// What sysctl prints is also what its files take.
std::string allowBySetting(std::string_view setting)
{
    return concat("Allow them: sudo sysctl -w ", setting, " | sudo tee -a /etc/sysctl.d/60-vitrine.conf");
}

// The profile is that of the packages, for wherever these programs are.
std::string allowByProfile()
{
    const std::string folder = parentOf(ownProgram("vitrine-keeper").valueOr("/usr/libexec/vitrine/vitrine-keeper"));
    if (folder.find_first_of("'\"\\%*?[]{}^\n") != std::string::npos)
        return "AppArmor forbids them. Install Vitrine's packages, or move it to a folder with a plain name.";
    return concat(
        R"(AppArmor forbids them. Allow them for Vitrine alone: printf 'abi <abi/4.0>,\nprofile vitrine-local ")",
        folder, R"(/vitrine-*" flags=(unconfined) {\n  userns,\n}\n' | sudo tee /etc/apparmor.d/vitrine-local)",
        " && sudo apparmor_parser --replace /etc/apparmor.d/vitrine-local");
}

Error refusedByKernel(int code)
{
    Error error = systemError("create a user namespace", code);
    error.code = ErrorCode::Unavailable;
    if (settingIs("/proc/sys/user/max_user_namespaces", "0") || code == ENOSPC)
        error.hint = allowBySetting("user.max_user_namespaces=28633");
    else if (settingIs("/proc/sys/kernel/unprivileged_userns_clone", "0"))
        error.hint = allowBySetting("kernel.unprivileged_userns_clone=1");
    else if (settingIs("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1"))
        error.hint = allowByProfile();
    else
        error.hint = "Run Vitrine outside the container, chroot or system call filter that forbids them.";
    return error;
}

// Only a process outside a namespace can map more than one id into it: root by itself, a user through newuidmap.
Result<void> writeMap(pid_t pid, std::string_view kind, std::uint32_t ownId, std::uint32_t firstId)
{
    if (geteuid() == 0) {
        return writeExisting(concat("/proc/", pid, '/', kind, "_map"),
                             concat("0 ", ownId, " 1\n1 ", firstId, ' ', subordinateIdCount, '\n'));
    }
    const std::string program = findProgram(concat("new", kind, "map")).value_or("");
    const Child child =
        TRY(spawn({{program, concat(pid), "0", concat(ownId), "1", "1", concat(firstId), concat(subordinateIdCount)},
                   {{STDERR_FILENO, STDERR_FILENO}}}));
    if (child.wait() != 0)
        return Error{ErrorCode::Unavailable, concat(program, " failed.")};
    return {};
}

[[noreturn]] void mapWhenTold(int told, pid_t pid, const SubordinateIds &ids)
{
    const bool mapped = readAll(told).valueOr("") == "go" && writeMap(pid, "uid", geteuid(), ids.firstUid)
                        && writeMap(pid, "gid", getegid(), ids.firstGid);
    _exit(mapped ? 0 : 1);
}

} // namespace

std::optional<std::uint32_t> findSubordinateRange(std::string_view table, std::string_view user, std::uint32_t uid)
{
    for (const std::string_view line : split(table, '\n')) {
        const auto parts = split(trimmed(line), ':');
        if (parts.size() != 3 || (parts[0] != user && parts[0] != std::to_string(uid)))
            continue;
        const std::int64_t first = parseInteger(parts[1]).value_or(0);
        const bool holdsTheUser = first <= uid && uid < first + subordinateIdCount;
        if (first > 0 && first < UINT32_MAX - subordinateIdCount && !holdsTheUser
            && parseInteger(parts[2]).value_or(0) >= subordinateIdCount)
            return std::uint32_t(first);
    }
    return std::nullopt;
}

Result<SubordinateIds> subordinateIds()
{
    const std::string user = userName();
    const std::string uids = readFile("/etc/subuid").valueOr("");
    const std::string gids = readFile("/etc/subgid").valueOr("");
    const auto firstUid = findSubordinateRange(uids, user, geteuid());
    const auto firstGid = findSubordinateRange(gids, user, geteuid());
    if (firstUid && firstGid)
        return SubordinateIds{*firstUid, *firstGid};
    if (geteuid() == 0)
        return SubordinateIds{rootsFirstId, rootsFirstId};
    const std::int64_t free = std::max(endOfRanges(uids), endOfRanges(gids));
    const std::string range = concat(free, '-', free + subordinateIdCount - 1);
    return Error{ErrorCode::Unavailable,
                 concat("The user ", user, " has no range of 65,536 subordinate ids in ",
                        firstUid ? "/etc/subgid." : "/etc/subuid."),
                 concat("Add one: sudo usermod --add-subuids ", range, " --add-subgids ", range, ' ', user)};
}

Result<void> enterIdSpace(const SubordinateIds &ids)
{
    if (geteuid() != 0 && (!findProgram("newuidmap") || !findProgram("newgidmap")))
        return Error{ErrorCode::Unavailable, "newuidmap is not installed.", "Install it: sudo apt-get install uidmap"};

    Pipe tell = TRY(makePipe());
    const pid_t self = getpid();
    const pid_t mapper = fork();
    TRY(checked(mapper, "start a process"));
    if (mapper == 0) {
        tell.write.reset();
        mapWhenTold(tell.read.get(), self, ids);
    }
    const int refusal = unshare(CLONE_NEWUSER) == 0 ? 0 : errno;
    if (refusal == 0)
        (void)writeAll(tell.write.get(), "go");
    tell.write.reset();
    const int status = Child{mapper, {}}.wait();
    if (refusal != 0)
        return refusedByKernel(refusal);
    if (status != 0) {
        return Error{
            ErrorCode::Unavailable,
            concat("Cannot map the subordinate ids from ", ids.firstUid, " into a user namespace."),
            "Check that /etc/subuid and /etc/subgid name ids that this machine has, and that newuidmap may gain "
            "privileges here."};
    }
    // AppArmor can grant the namespace and withhold its capabilities.
    if (unshare(CLONE_NEWUTS) < 0)
        return refusedByKernel(errno);
    return {};
}

Result<void> tryUserNamespace()
{
    if (unshare(CLONE_NEWUSER) < 0 || unshare(CLONE_NEWUTS) < 0)
        return refusedByKernel(errno);
    return {};
}

Result<void> rejoinIdSpace(int sandboxPid, bool hasBoxIds)
{
    UniqueFd space = TRY(openFile(concat("/proc/", sandboxPid, "/ns/user"), O_RDONLY));
    if (hasBoxIds)
        space = TRY(checkedFd(ioctl(space.get(), NS_GET_PARENT), "find the user namespace of running boxes"));
    return checked(setns(space.get(), CLONE_NEWUSER), "join the user namespace of running boxes");
}

Result<void> mapBoxIds(int pid)
{
    const std::string map = concat("0 ", boxRootId, ' ', boxIdCount, '\n');
    TRY(writeExisting(concat("/proc/", pid, "/uid_map"), map));
    return writeExisting(concat("/proc/", pid, "/gid_map"), map);
}

} // namespace vitrine
