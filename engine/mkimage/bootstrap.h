// Runs a recipe's scripts with a box's ids, in namespaces that end with this process however it ends.
#pragma once

#include "images/recipes.h"
#include "mkimage/host_apt.h"

namespace vitrine {

// Fills the empty folder `rootfs`, passes on each line that the scripts print, and returns their exit code. Call it
// inside the id space. From then on SIGTERM, SIGINT and SIGHUP end the scripts rather than this process.
Result<int> bootstrap(const Recipe &recipe, const HostApt &apt, const std::string &rootfs,
                      const std::function<void(std::string_view)> &onLine);
// Whether one of those signals has arrived.
bool wasInterrupted();

} // namespace vitrine
