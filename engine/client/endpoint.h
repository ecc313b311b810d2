// Finding the engine to talk to, and starting one when there is none.
#pragma once

#include "core/data_folder.h"
#include "protocol/operations.h"
#include "transport/trust.h"

namespace vitrine {

struct Endpoint
{
    std::string url; // "http://host:port", or https
    std::string token;
    Trust trust;
    bool operator==(const Endpoint &other) const = default;
};

// The engine that owns `folder` now, with the token for `role`. Fails with Unavailable if there is none.
Result<Endpoint> findLocalEngine(const DataFolder &folder, Role role);
// Starts `vitrine serve` for `folder`, apart from this process and its terminal, and blocks until it answers. It
// listens on `listen` (by default the usual address), or on another port if that one is taken.
Result<void> startHeadlessEngine(const DataFolder &folder, const std::string &listen = {});
// VITRINE_URL, VITRINE_TOKEN, VITRINE_CA_FILE and VITRINE_FINGERPRINT, if the first is set.
std::optional<Endpoint> endpointFromEnvironment();
// The variables that make endpointFromEnvironment() give `endpoint`.
std::vector<std::pair<std::string, std::string>> variablesOf(const Endpoint &endpoint);
// What the environment names, or else the local engine, which is started if need be.
Result<Endpoint> findOrStartEngine(Role role);

} // namespace vitrine
