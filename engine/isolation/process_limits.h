// What a sandbox's processes inherit besides their cgroup: CPUs, resource limits and signal handling.
#pragma once

#include "isolation/cgroup.h"

namespace vitrine {

// The next `count` of the CPUs that this process may use, going round, so that sandboxes spread over the machine. Empty
// if that is all of them.
std::vector<int> nextCpus(int count);
// Makes `nproc`, and so every build tool, give the sandbox's size.
Result<void> pinToCpus(const std::vector<int> &cpus);
Result<void> applyProcessLimits(const ResourceLimits &limits);
void resetSignals();

} // namespace vitrine
