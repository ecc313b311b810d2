// vitrine-relay: the only way out of every box. It applies each box's policy, and carries what that allows.
#include "core/log.h"
#include "core/process.h"
#include "relay/relay.h"

#include <csignal>
#include <sys/resource.h>

using namespace vitrine;
using namespace vitrine::relay;

namespace {

// A connection has two descriptors, or three while it is dialled. The rest are for the boxes themselves.
std::size_t connectionBudget()
{
    raiseDescriptorLimit();
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur / 3;
}

Result<void> serve(const DataFolder &folder)
{
    EventLoop loop;
    Machine machine{loop, TRY(HostAddresses::watch()), TRY(makeSplicePipe()), 0, connectionBudget()};
    const Relay relay(machine, folder, UniqueFd(controlFd));
    loop.run();
    _exit(0); // a thread may still be in a lookup, and would answer to a loop that is gone
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 2) {
        logLine("This is a part of Vitrine, whose keeper starts it as: vitrine-relay DATA_FOLDER");
        return 2;
    }
    std::signal(SIGPIPE, SIG_IGN);
    logFailure(serve(DataFolder(argv[1])));
    return 1;
}
