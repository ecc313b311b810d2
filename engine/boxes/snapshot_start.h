// What a start from a snapshot changes in the new box's record, and in the request to the keeper.
#pragma once

#include "core/data_folder.h"
#include "protocol/keeper_messages.h"
#include "store/box_table.h"

namespace vitrine {

// Neither does anything for a box without a snapshot.
Result<void> planFromSnapshot(Database &database, const StartRequest &request, BoxRow &box);
void addSnapshotFiles(const DataFolder &folder, const BoxOrigin &origin, keeper::BoxSpec &spec);

} // namespace vitrine
