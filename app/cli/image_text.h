// How `vitrine image` prints its results.
#pragma once

#include "protocol/image_types.h"

namespace vitrine::cli {

// "340 KiB", "127 MiB", "1.6 GiB"
std::string formatBytes(std::int64_t bytes);
std::string imageTable(const ImageList &list);
std::string usageTable(const ImageUsage &usage);
std::string describePruning(const PrunedImages &pruned, bool dryRun);

} // namespace vitrine::cli
