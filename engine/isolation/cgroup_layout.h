// Where this process's own cgroups are, on a machine with cgroup v2, v1 or both. Looks, and changes nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vitrine {

struct CgroupHierarchy
{
    std::string folder; // of this process's cgroup
    bool isV2 = false;
    std::vector<std::string> controllers; // of cpu, cpuacct, memory, pids and, on v1, freezer

    bool has(std::string_view controller) const;
    bool canFreeze() const { return isV2 || has("freezer"); }
};

using CgroupLayout = std::vector<CgroupHierarchy>;

// From the text of /proc/self/cgroup and /proc/self/mountinfo. The v2 hierarchy comes without its controllers.
CgroupLayout parseCgroupLayout(std::string_view ownCgroups, std::string_view mountInfo);
// The hierarchies in which this process may make cgroups beneath its own, and that have a controller of use.
CgroupLayout writableCgroupLayout();
// Which of the limits "cpus", "memoryMb" and "pids" no hierarchy of `layout` has a controller for.
std::vector<std::string> limitsMissingFrom(const CgroupLayout &layout);
bool canFreezeIn(const CgroupLayout &layout);

} // namespace vitrine
