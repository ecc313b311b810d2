// The free space that boxes and images leave on a disk.
#pragma once

#include "core/settings.h"

namespace vitrine {

std::int64_t diskReserve(const Settings &settings, std::int64_t totalBytes);

} // namespace vitrine
