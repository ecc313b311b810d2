// GET /metrics: the engine's figures in Prometheus's text format.
#pragma once

#include "api/operation.h"

namespace vitrine {

struct Services;

// Counts and times every operation of the table from now on, and adds the route.
void addMetrics(OperationTable &table, Services &services);

} // namespace vitrine
