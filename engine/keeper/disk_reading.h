// One look at a box: how much of the disk it takes, and what its processes have been doing.
#pragma once

#include "core/fields.h"

#include <sys/types.h>

namespace vitrine::keeper {

// A child of the box's first process with all that is, or was, beneath it. That is one command, as a rule.
struct ProcessFamily
{
    int pid = 0; // in the box
    std::int64_t writtenBytes = 0;
    std::int64_t cpuTicks = 0;
    void describe(Fields &f);
};

struct DiskReading
{
    std::int64_t bytes = 0; // with the deleted files that its commands hold open
    bool isWhole = true;    // if not, folders were moved under the walk, and there may be more
    std::vector<ProcessFamily> families;
    void describe(Fields &f);
};

// `firstProcess` is 0 for a box that has none. Blocks.
DiskReading readDisk(const std::string &boxFolder, pid_t firstProcess);

} // namespace vitrine::keeper
