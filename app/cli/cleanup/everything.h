// Deletes a data folder, and all that runs or is kept elsewhere because of it.
#pragma once

#include "cli/cleanup/remains.h"

namespace vitrine::cli {

// Ends its engine and its boxes first. It works even if the records or the settings cannot be read.
Result<Cleaned> removeEverything(const DataFolder &folder);

} // namespace vitrine::cli
