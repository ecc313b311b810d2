// From the person's settings and a box's record to what the relay and the box are given. Nothing here has an effect.
#pragma once

#include "core/settings.h"
#include "protocol/relay_messages.h"
#include "store/box_table.h"

namespace vitrine {

// The machine as the engine found it.
struct HostNetwork
{
    std::string httpProxy;
    std::string httpsProxy;
    std::string noProxy;
    int enginePort = 0;

    // From http_proxy, https_proxy, all_proxy and no_proxy, in either case.
    static HostNetwork fromEnvironment(int enginePort);
};

relay::Rules planRules(const BoxRow &box, const std::vector<EnvironmentAddress> &environment, const Settings &settings,
                       const HostNetwork &host);

// The error names the setting.
Result<void> checkNetworkSettings(const Settings &settings);
// Each certificate in these PEM texts, in base64 on one line.
Result<std::vector<std::string>> readCertificates(const std::vector<std::string> &texts);

} // namespace vitrine
