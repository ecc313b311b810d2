// Runs the code that reads an archive in a process that has a box's ids and system calls, no network, and no files but
// those of its mount plan. An archive that takes that code over gains nothing but the image that it fills anyway.
#pragma once

#include "core/json.h"
#include "isolation/mounts.h"

namespace vitrine {

using Progress = std::function<void(int percent, const std::string &phase)>;

// Call it inside the id space. `work` has the descriptor BuildOrder::archiveFd, if this process does, and no other of
// this process's. It ends with this process.
Result<Json> runConfined(const MountPlan &mounts, const std::function<Result<Json>(const Progress &)> &work,
                         const Progress &progress);

} // namespace vitrine
