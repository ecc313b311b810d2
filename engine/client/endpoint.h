// Finding the engine to talk to, and starting one when there is none.
#pragma once

#include "core/data_folder.h"
#include "protocol/operations.h"

namespace vitrine {

struct Endpoint
{
    std::string url; // "http://host:port"
    std::string token;
};

// The engine that owns `folder` now, with the token for `role`. Fails with Unavailable if there is none.
Result<Endpoint> findLocalEngine(const DataFolder &folder, Role role);
// Starts `vitrine serve` for `folder`, apart from this process and its terminal, and blocks until it answers. It
// listens on `listen` (by default the usual address), or on another port if that one is taken.
Result<void> startHeadlessEngine(const DataFolder &folder, const std::string &listen = {});
// VITRINE_URL and VITRINE_TOKEN, if the first is set.
std::optional<Endpoint> endpointFromEnvironment();
// That, or else the local engine, which is started if need be.
Result<Endpoint> findOrStartEngine(Role role);

} // namespace vitrine
