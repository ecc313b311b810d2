// Keeps secrets' values out of the records and out of errors, for every operation at once.
#pragma once

#include "api/operation.h"

namespace vitrine {

struct Services;

// From now on each handler gets its arguments of prose (a goal, a note, a message) already masked.
void maskOperations(OperationTable &table, Services &services);

} // namespace vitrine
