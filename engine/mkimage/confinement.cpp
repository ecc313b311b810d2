#include "mkimage/confinement.h"

#include "core/files.h"
#include "core/process.h"
#include "core/text.h"
#include "images/build_order.h"
#include "isolation/id_space.h"
#include "isolation/privileges.h"
#include "isolation/seccomp.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <linux/capability.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace vitrine {
namespace {

constexpr rlim_t maxMemoryBytes = rlim_t(2) << 30U;
constexpr rlim_t maxCpuSeconds = 1800;
constexpr std::size_t maxLineBytes = 1 << 20;
constexpr int reportFd = BuildOrder::archiveFd + 1;

void report(const Json &line)
{
    (void)writeAll(reportFd, line.dump() + '\n');
}

Result<void> limit(int resource, rlim_t most)
{
    rlimit limits{};
    getrlimit(resource, &limits);
    limits.rlim_cur = limits.rlim_max = std::min(limits.rlim_max, most);
    return checked(setrlimit(resource, &limits), "limit the unpacker");
}

Result<void> confine(const MountPlan &mounts, const SyscallFilter &filter, int go)
{
    RootBuilder root(mounts);
    TRY(root.openSources());
    char byte = 0;
    if (read(go, &byte, 1) != 1)
        return Error{ErrorCode::Unavailable, "The builder has ended."};
    TRY(becomeUser(0));
    TRY(root.enter());
    TRY(checked(setsid(), "leave the session"));
    TRY(limit(RLIMIT_AS, maxMemoryBytes));
    TRY(limit(RLIMIT_CPU, maxCpuSeconds));
    TRY(limit(RLIMIT_CORE, 0));
    TRY(filter.install());
    TRY(dropCapabilities({CAP_CHOWN, CAP_DAC_OVERRIDE, CAP_FOWNER, CAP_FSETID, CAP_SETFCAP}));
    // Only now, because a change of ids clears it. A builder that ended before has closed the pipe.
    TRY(checked(prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the unpacker to its builder"));
    if (pollfd builder{go, 0, 0}; poll(&builder, 1, 0) > 0)
        return Error{ErrorCode::Unavailable, "The builder has ended."};
    return {};
}

[[noreturn]] void runChild(const Result<void> &confined, int reports,
                           const std::function<Result<Json>(const Progress &)> &work)
{
    if (dup2(reports, reportFd) < 0 || close_range(0, BuildOrder::archiveFd - 1, 0) < 0
        || close_range(reportFd + 1, ~0U, 0) < 0)
        _exit(1);
    umask(0);
    const Progress progress = [](int percent, const std::string &phase) {
        report(Json::object({{"percent", percent}, {"phase", phase}}));
    };
    const Result<Json> result = confined ? work(progress) : confined.error();
    report(result ? Json::object({{"result", *result}}) : Json::object({{"error", errorToJson(result.error())}}));
    _exit(0);
}

// The last line that is no progress. What it says is bounded here, like everything from an archive.
std::optional<Result<Json>> readReports(int reports, const Progress &progress)
{
    std::optional<Result<Json>> outcome;
    std::string pending;
    std::array<char, 16384> block{};
    while (pending.size() < maxLineBytes) {
        const ssize_t count = TEMP_FAILURE_RETRY(read(reports, block.data(), block.size()));
        if (count <= 0)
            break;
        pending.append(block.data(), count);
        for (std::size_t end = 0; (end = pending.find('\n')) != std::string::npos; pending.erase(0, end + 1)) {
            const Json line = Json::parse(pending.substr(0, end)).valueOr({});
            if (const Json *result = line.find("result")) {
                outcome = *result;
            } else if (const Json *error = line.find("error")) {
                const Error given = errorFromJson(*error);
                outcome = Error{given.code, oneLine(given.message, 1500), oneLine(given.hint, 1500)};
            } else {
                progress(int(std::clamp<std::int64_t>(line["percent"].toInteger(), 0, 100)),
                         oneLine(line["phase"].toString(), 100));
            }
        }
    }
    return outcome;
}

} // namespace

Result<Json> runConfined(const MountPlan &mounts, const std::function<Result<Json>(const Progress &)> &work,
                         const Progress &progress)
{
    const SyscallFilter filter = TRY(SyscallFilter::compile());
    Pipe go = TRY(makePipe());
    Pipe reports = TRY(makePipe());
    constexpr long namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWUTS | CLONE_NEWIPC;
    const auto pid = pid_t(syscall(SYS_clone, namespaces | SIGCHLD, nullptr, nullptr, nullptr, nullptr));
    TRY(checked(pid, "create the namespaces for unpacking"));
    if (pid == 0) {
        go.write.reset();
        runChild(confine(mounts, filter, go.read.get()), reports.write.get(), work);
    }
    reports.write.reset();
    const Child child{pid, TRY(openPidFd(pid))};
    TRY(mapBoxIds(pid));
    TRY(writeAll(go.write.get(), "g"));

    std::optional<Result<Json>> outcome = readReports(reports.read.get(), progress);
    // Nothing may go on writing into a root that is about to be published.
    child.sendSignal(SIGKILL);
    child.wait();
    if (outcome)
        return std::move(*outcome);
    return Error{ErrorCode::TooLarge, "Unpacking took more memory or time than any real image needs, or it crashed.",
                 "Check where the image comes from."};
}

} // namespace vitrine
