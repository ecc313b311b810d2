// Deletes a data folder, with the files in it that subordinate ids own.
#pragma once

#include "core/data_folder.h"

namespace vitrine::keeper {

// Only what Vitrine puts there, since VITRINE_HOME may name a folder that holds other things. The folder itself goes
// if that leaves it empty. This process must have one thread.
Result<void> eraseDataFolder(const DataFolder &folder);

} // namespace vitrine::keeper
