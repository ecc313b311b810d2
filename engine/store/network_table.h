// The stored network log: for each step, a row for each destination and outcome.
#pragma once

#include "protocol/network_types.h"

namespace vitrine {

class Database;

// For each outcome in one box. Beyond it, new destinations are counted together in one row for their step.
constexpr int maxNetworkRows = 5000;

// An entry without a step goes to the box's last.
Result<void> addNetworkEntries(Database &database, const std::string &boxId, std::vector<NetworkEntry> entries);
// Fills in `entries` and `nextCursor`.
Result<NetworkLog> readNetworkLog(Database &database, const NetworkLogRequest &request);
// What was refused or failed while a step, which has ended, ran. Oldest first.
Result<std::vector<NetworkEntry>> networkTroubles(Database &database, const std::string &boxId, const Step &step);
// Of the rows that began no later than `until`.
Result<NetworkSummary> summariseNetwork(Database &database, const std::string &boxId,
                                        Timestamp until = Timestamp::max());

} // namespace vitrine
