// Signals for all the processes beneath one.
#pragma once

#include <sys/types.h>

namespace vitrine::boxd {

void signalDescendants(pid_t ancestor, int signal);
// Stops them all first, so that none can fork its way out.
void killDescendants(pid_t ancestor);

} // namespace vitrine::boxd
