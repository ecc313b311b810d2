// Removes what crashes have left in a data folder, and nothing that a record owns.
#pragma once

#include "cli/cleanup/remains.h"

namespace vitrine::cli {

// Fails with Conflict while an engine owns the folder.
Result<Cleaned> removeLeftovers(const DataFolder &folder);

} // namespace vitrine::cli
