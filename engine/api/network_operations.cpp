// Links between boxes, environments, and the network log.
#include "api/binder.h"

namespace vitrine {

void bindNetworkOperations(Binder &bind, Services &services)
{
    Networks &networks = services.networks;
    services.liveSettings.addCheck(checkNetworkSettings);
    const auto thenList = [&networks](const Done<EnvironmentList> &done) {
        return [&networks, done](const Result<void> &changed) {
            TRY_ASYNC(done, changed);
            networks.refreshAll([&networks, done] { done(networks.environments().list()); });
        };
    };

    bind.now(operations::environments,
             {"List environments",
              "Lists the person's environments. A box started in one reaches its private addresses and has its "
              "settings in /work/.sbx/env.",
              Description::Reads},
             [&](const Call &, const Empty &) { return networks.environments().list(); });

    bind.later(operations::wire,
               {"Wire a service",
                "Gives a port of the box a URL for a browser. With fromBox, makes service:port in this box lead to "
                "that box instead."},
               [&](const Call &call, const WireServiceRequest &request, const Done<WireResult> &done) {
                   networks.wire(request, requesterOf(call).actor, done);
               });

    bind.later(operations::networkLog,
               {"Read a box's network log", "Pages through where a box connected in each step, newest first.",
                Description::Reads, Description::RecordsOnly},
               [&](const Call &, const NetworkLogRequest &request, const Done<NetworkLog> &done) {
                   networks.log().read(request, done);
               });

    bind.later(operations::allowName,
               {"Allow a name",
                "Adds a rule to a running box's allowlist. An offline box gets a list with just that rule.",
                Description::Adds, Description::RecordsOnly},
               [&](const Call &, const AllowNameRequest &request, const Done<NetworkPolicy> &done) {
                   networks.allowName(request, done);
               });

    bind.later(
        operations::setEnvironment,
        {"Set an environment",
         "Declares or replaces one. Its running boxes get the addresses at once, and keep their settings.",
         Description::Destroys},
        [&networks, thenList](const Call &, const SetEnvironmentRequest &request, const Done<EnvironmentList> &done) {
            networks.environments().set(request, thenList(done));
        });

    bind.later(
        operations::deleteEnvironment,
        {"Delete an environment", "Lists those that are left. Its running boxes lose its addresses at once.",
         Description::Destroys},
        [&networks, thenList](const Call &, const EnvironmentRequest &request, const Done<EnvironmentList> &done) {
            networks.environments().remove(request.name, thenList(done));
        });
}

} // namespace vitrine
