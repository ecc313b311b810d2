// The ids and capabilities of a sandbox's first process.
#pragma once

#include "core/result.h"

#include <cstdint>

namespace vitrine {

// What package managers, sudo and servers need of root: a container's usual set without MKNOD and NET_RAW.
std::vector<int> boxCapabilities();

// Takes `id` as user and group and leaves all other groups. The capabilities stay until dropCapabilities().
Result<void> becomeUser(std::uint32_t id);
// From here on neither this process nor any that it starts has a capability other than these. A user other than root
// keeps them across exec, and can gain nothing from setuid programs.
Result<void> dropCapabilities(const std::vector<int> &kept);

} // namespace vitrine
