// The small process between boxd and a command.
//
// It adopts whatever the command's processes orphan. So everything that a command started, also by setsid or a double
// fork, stays beneath it, and it ends exactly when the last of them has.
#pragma once

#include "boxd/invocation.h"

#include <array>
#include <sys/types.h>

namespace vitrine::boxd {

// What the supervisor writes to its pipe: Started or a failure, then CommandEnded. The pipe closes when it ends.
struct SupervisorReport
{
    enum Kind { Started, BadFolder, NoTester, CannotStart, CommandEnded };
    Kind kind = CannotStart;
    int value = 0; // the command's pid, which is also its process group; errno; the status from wait()
    int othersRemain = 0;
};

struct Supervisor
{
    pid_t pid = 0;
    UniqueFd reports;
};

// A program that cannot be executed ends as in a shell: with a line on standard error, and 126 or 127.
Result<Supervisor> startSupervised(const Invocation &invocation, const std::array<UniqueFd, 3> &standard);
// For a report of a failure.
Error errorFrom(const SupervisorReport &report, const std::string &cwd);

} // namespace vitrine::boxd
