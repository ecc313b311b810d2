// Tells an agent why its command's connections failed, since a program in a box sees only a reset or a missing name.
#pragma once

#include "protocol/exec_types.h"
#include "protocol/network_types.h"

namespace vitrine {

// Fills in privateEndpointErrors and privateEndpointHint from what was refused or failed during the command.
void explainTroubles(const std::vector<NetworkEntry> &troubles, ExecResult &result);

} // namespace vitrine
