// Turns the engine's request into the program, arguments and environment to run.
#pragma once

#include "boxd/supervisor.h"
#include "protocol/boxd_messages.h"

namespace vitrine::boxd {

// A script is read from this descriptor. It is never on a command line, where it would be too long, and where
// `pkill -f` in the script would find it.
constexpr int scriptFd = 9;

// `base` is the box's environment. The descriptors are left to the caller.
Invocation invocationOf(const JobSpec &spec, const std::vector<std::string> &base, bool hasBash);
// The command as a person would type it, on one line.
std::string commandLineOf(const JobSpec &spec);

} // namespace vitrine::boxd
