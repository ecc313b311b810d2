#include "doctor/trials.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/text.h"
#include "core/unix_socket.h"
#include "isolation/id_space.h"
#include "isolation/loopback.h"
#include "keeper/plans.h"
#include "keeper/programs.h"
#include "protocol/channel.h"
#include "protocol/screend_messages.h"
#include "relay/redirect.h"

#include <arpa/inet.h>
#include <csignal>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>

namespace vitrine::doctor {
namespace {

constexpr Millis screenDeadline = 60s;
constexpr const char *imageFolder = "/from-image";

keeper::BoxSpec smallBox()
{
    keeper::BoxSpec box;
    box.limits = {.cpus = 1, .memoryMb = 256, .pids = 64};
    box.screen = {320, 240};
    return box;
}

// A sandbox, and the pipe that is its standard error. It ends with this object.
struct Trial
{
    StartedSandbox sandbox;
    UniqueFd errors;
    Registration end;

    // What it has written, once it has ended.
    std::string lastWords()
    {
        end.reset();
        return oneLine(utf8Tail(readAll(errors.get()).valueOr(""), 600), 600);
    }
};

Result<std::unique_ptr<Trial>> startTrial(SandboxSpec spec, std::string_view program)
{
    keeper::Programs programs;
    Pipe errors = TRY(makePipe());
    const UniqueFd null = TRY(openFile("/dev/null", O_RDWR));
    spec.program = TRY(programs.get(TRY(ownProgram(program))));
    spec.descriptors.insert(
        spec.descriptors.end(),
        {{STDIN_FILENO, null.get()}, {STDOUT_FILENO, null.get()}, {STDERR_FILENO, errors.write.get()}});
    auto trial = std::make_unique<Trial>(
        Trial{TRY(startSandbox(spec, Cgroup(), TRY(SyscallFilter::compile()))), std::move(errors.read)});
    trial->end = Registration([&process = trial->sandbox.process] {
        process.sendSignal(SIGKILL);
        process.wait();
    });
    TRY(setUpOutcome(trial->sandbox.report.get()));
    return trial;
}

// In place of an image, the box gets the host's libraries, which is enough to run this program.
Result<void> runInside(SandboxSpec spec)
{
    std::erase_if(spec.mounts.steps, [](const MountStep &step) { return step.kind == MountStep::Bind; });
    for (const char *path : {"/usr", "/lib", "/lib64"})
        spec.mounts.steps.push_back({MountStep::BindReadOnly, path, path});
    spec.argv = {"vitrine-doctor", insideArgument};
    const std::unique_ptr<Trial> trial = TRY(startTrial(std::move(spec), "vitrine-doctor"));
    const int code = trial->sandbox.process.wait();
    if (code == 0)
        return {};
    const std::string words = trial->lastWords();
    return Error{ErrorCode::Unavailable,
                 words.empty() ? concat("A program in a box ended with code ", code, ".") : words};
}

Result<void> withCure(const Result<void> &outcome, std::string cure)
{
    return outcome ? outcome : Error{outcome.error().code, outcome.error().message, std::move(cure)};
}

Result<void> runOnOverlay(const std::string &scratch)
{
    keeper::BoxSpec box = smallBox();
    box.rootfs = scratch + "/image";
    for (const std::string &path :
         {box.rootfs, box.rootfs + imageFolder, scratch + keeper::upperFolder, scratch + keeper::scratchFolder}) {
        TRY(makeFolders(path, 0755));
        TRY(checked(chown(path.c_str(), boxRootId, boxRootId), "give a folder to a box's root"));
    }
    return runInside(keeper::boxPlan(box, scratch, keeper::UserAllowance::ofThisMachine()));
}

Result<void> takeFirstPicture()
{
    // The sockets go into a folder that only this process sees.
    TRY(checked(unshare(CLONE_NEWNS), "create a mount namespace"));
    TRY(checked(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make the mounts private"));
    TRY(checked(mount("tmpfs", "/run", "tmpfs", 0, nullptr), "mount a scratch folder"));
    const UniqueFd control = TRY(listenUnix("/run/control"));
    const UniqueFd display = TRY(listenUnix("/run/display"));
    UniqueFd connection = TRY(connectUnix("/run/control"));
    TRY(checked(umount2("/run", MNT_DETACH), "remove a scratch folder"));

    SandboxSpec spec = keeper::screenPlan(smallBox());
    spec.descriptors = {{screend::controlFd, control.get()}, {screend::displayFd, display.get()}};
    const std::unique_ptr<Trial> trial = TRY(startTrial(std::move(spec), "vitrine-screend"));

    EventLoop loop;
    Result<void> outcome = Error{ErrorCode::Unavailable, "The screen ended."};
    const Registration ended = loop.whenReadable(trial->sandbox.process.pidFd.get(), [&] { loop.quit(); });
    Channel channel(loop, std::move(connection), "the screen");
    channel.call(screend::TakePicture(), screenDeadline, [&](const Result<screend::Picture> &picture) {
        outcome = picture ? Result<void>() : picture.error();
        loop.quit();
    });
    loop.run();
    if (outcome)
        return {};
    const std::string words = trial->lastWords();
    return Error{ErrorCode::Unavailable,
                 "A screen does not start. " + (words.empty() ? outcome.error().message : words)};
}

} // namespace

Result<void> trySubordinateIds()
{
    return enterIdSpace(TRY(subordinateIds()));
}

Result<void> trySandbox()
{
    TRY(trySubordinateIds());
    SandboxSpec spec = keeper::boxPlan(smallBox(), {}, keeper::UserAllowance::ofThisMachine());
    spec.mounts.root.reset();
    Result<void> ran = runInside(std::move(spec));
    if (ran || !ran.error().hint.empty())
        return ran;
    return withCure(ran,
                    "Run Vitrine on Linux 5.12 or later, outside any container that hides parts of /proc or /sys.");
}

Result<void> tryOverlay(const std::string &folder)
{
    TRY(trySubordinateIds());
    const std::string scratch = concat(folder, "/.", newId("vitrine-doctor"));
    TRY(makeFolders(scratch));
    const Result<void> ran = runOnOverlay(scratch);
    TRY(removeTree(scratch));
    return withCure(ran,
                    "Keep the data on ext4, XFS or Btrfs, for example: export VITRINE_HOME=/var/tmp/vitrine-$USER");
}

// In a namespace that has no way out, to an address that is set aside for examples.
Result<void> tryNetwork()
{
    TRY(trySubordinateIds());
    TRY(checked(unshare(CLONE_NEWNET), "create a network namespace"));
    TRY(bringUpLoopback());
    const auto redirect = []() -> Result<void> {
        const relay::Intake intake = TRY(relay::redirectOutgoing());
        const UniqueFd caller = TRY(checkedFd(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "open a socket"));
        const timeval patience{.tv_sec = 20};
        setsockopt(caller.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
        const sockaddr_in example{AF_INET, htons(80), {inet_addr("192.0.2.1")}};
        return checked(connect(caller.get(), reinterpret_cast<const sockaddr *>(&example), sizeof example),
                       "redirect a box's connection with nftables");
    };
    return withCure(redirect(), "Load the kernel's modules for it: sudo modprobe -a nf_tables nft_chain_nat nft_redir");
}

Result<void> tryScreen()
{
    TRY(trySubordinateIds());
    return withCure(takeFirstPicture(), "Install its programs again: sudo apt-get install --reinstall "
                                        "tigervnc-standalone-server x11-xkb-utils xkb-data");
}

Result<std::vector<std::string>> tryLimits()
{
    CgroupLayout layout = claimableCgroups();
    std::vector<std::string> missing = limitsMissingFrom(layout);
    // On v2 a cgroup could be tried only by moving processes and switching controllers on, which would outlast this.
    std::erase_if(layout, [](const CgroupHierarchy &hierarchy) { return hierarchy.isV2; });
    TRY(Cgroup(std::move(layout), newId("vitrine-doctor")).create(keeper::boxLimits(smallBox())));
    return missing;
}

// An overlay can replace a folder of its image only if its file system keeps users' extended attributes.
Result<void> workInsideSandbox()
{
    if (!exists(imageFolder))
        return {};
    TRY(checked(rmdir(imageFolder), "remove a folder in a box"));
    return checked(mkdir(imageFolder, 0755), "replace a folder in a box");
}

} // namespace vitrine::doctor
