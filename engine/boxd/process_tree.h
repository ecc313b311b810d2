// Signals for all the processes beneath one.
#pragma once

#include <sys/types.h>

namespace vitrine::boxd {

void signalDescendants(pid_t ancestor, int signal);
// Stops them all first, so that none can fork its way out. With a `session`, only those that are in it.
void killDescendants(pid_t ancestor, pid_t session = 0);

} // namespace vitrine::boxd
