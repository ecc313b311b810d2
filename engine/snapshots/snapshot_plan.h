// Decides what goes into a snapshot's layer, and what a fork's copies are started with.
#pragma once

#include "protocol/snapshot_types.h"
#include "store/box_table.h"

namespace vitrine {

// Each layer makes every first look at a path a little slower, and the kernel takes only so many.
constexpr int maxLayers = 4;

// How many of a box's topmost layers are merged into the next one. The lowest, as a rule the largest, stays shared.
constexpr int layersToMerge(std::size_t layersOfBox)
{
    return layersOfBox < maxLayers ? 0 : int(layersOfBox) - 1;
}

constexpr const char *notFrozenWarning = "This machine gives Vitrine no cgroup freezer, so the box ran on while it was "
                                         "copied. Files that were being written may not match each other.";

// An empty name is no error.
Result<void> checkSnapshotName(const std::string &name);
// `number` counts from 1.
StartRequest requestForCopy(const BoxRow &source, const ForkRequest &fork, const std::string &snapshot, int number);

} // namespace vitrine
