// vitrine-keeper: launches sandboxes, and owns what has to outlive the engine.
#include "core/files.h"
#include "core/log.h"
#include "core/unix_socket.h"
#include "isolation/id_space.h"
#include "keeper/erase.h"
#include "keeper/keeper.h"

#include <csignal>
#include <sys/file.h>
#include <sys/stat.h>

using namespace vitrine;
using namespace vitrine::keeper;

namespace {

// An engine starts a keeper when none answers, so one that holds the lock is on its way out.
Result<UniqueFd> takeLock(const DataFolder &folder)
{
    UniqueFd lock = TRY(openFile(folder.keeperLock(), O_RDWR | O_CREAT));
    struct sigaction interrupt = {};
    interrupt.sa_handler = [](int) {};
    sigaction(SIGALRM, &interrupt, nullptr);
    alarm(10);
    if (flock(lock.get(), LOCK_EX) < 0)
        return Error{ErrorCode::Unavailable, "Another vitrine-keeper holds the data folder, but does not answer.",
                     "End it."};
    alarm(0);
    return lock;
}

// Only from the user namespace in which running sandboxes were made does a keeper have power over them.
Result<void> enterOrRejoinIdSpace(const DataFolder &folder)
{
    for (const std::string &id : TRY(listFolder(folder.boxes()))) {
        for (const bool isBox : {true, false}) {
            const std::optional<Child> sandbox = findListener(isBox ? folder.boxdSocket(id) : folder.screendSocket(id));
            if (sandbox && rejoinIdSpace(sandbox->pid, isBox))
                return {};
        }
    }
    return enterIdSpace(TRY(subordinateIds()));
}

Result<void> keep(const DataFolder &folder)
{
    const UniqueFd lock = TRY(takeLock(folder));
    TRY(checked(chdir("/"), "leave the working folder"));
    EventLoop loop;
    Context context{loop, folder, claimCgroups()};
    context.filter = TRY(SyscallFilter::compile());
    context.allowance = UserAllowance::ofThisMachine();
    context.null = TRY(openFile("/dev/null", O_RDWR));
    TRY(enterOrRejoinIdSpace(folder));
    logFailure(context.relay.ensureRunning()); // offline boxes can do without it

    const Keeper keeper(context, TRY(listenUnix(folder.keeperSocket())));
    dup2(context.null.get(), STDOUT_FILENO);
    loop.run();
    unlink(folder.keeperSocket().c_str());
    return {};
}

Result<void> erase(const DataFolder &folder)
{
    const UniqueFd lock = TRY(takeLock(folder));
    return eraseDataFolder(folder);
}

} // namespace

int main(int argc, char **argv)
{
    const bool erases = argc == 3 && std::string_view(argv[2]) == "--erase";
    if (argc != 2 && !erases) {
        logLine("This is a part of Vitrine, which starts it as: vitrine-keeper DATA_FOLDER [--erase]");
        return 2;
    }
    std::signal(SIGPIPE, SIG_IGN);
    umask(022);
    raiseDescriptorLimit();
    const Result<void> kept = (erases ? erase : keep)(DataFolder(argv[1]));
    logFailure(kept);
    if (!kept)
        (void)writeAll(STDOUT_FILENO, errorToJson(kept.error()).dump());
    return kept ? 0 : 1;
}
