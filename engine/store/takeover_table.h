// Stored requests of agents that the person take a box over.
#pragma once

#include "protocol/box_types.h"
#include "protocol/review_types.h"

namespace vitrine {

class Database;

struct TakeoverRow : PendingTakeover
{
    std::string boxId;
    TakeoverOutcome outcome = TakeoverOutcome::Waiting;
    std::string message;
};

Result<void> saveTakeoverRequest(Database &database, const TakeoverRow &request);
Result<std::optional<TakeoverRow>> findTakeoverRequest(Database &database, const std::string &takeoverId);
Result<std::vector<TakeoverRow>> waitingTakeoverRequests(Database &database);

} // namespace vitrine
