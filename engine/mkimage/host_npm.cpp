#include "mkimage/host_npm.h"

#include "core/files.h"
#include "core/process.h"
#include "core/text.h"

#include <algorithm>
#include <cctype>

namespace vitrine {
namespace {

constexpr std::string_view networkKeys = "registry proxy https-proxy noproxy strict-ssl ca ca[] cafile";

// npm takes any setting from a variable such as npm_config_https_proxy, in either case.
std::string settingInEnvironment(std::string_view key)
{
    std::string name = concat("npm_config_", key);
    std::replace(name.begin(), name.end(), '-', '_');
    if (std::string value = environmentValue(name.c_str()); !value.empty())
        return value;
    std::transform(name.begin(), name.end(), name.begin(), [](unsigned char c) { return std::toupper(c); });
    return environmentValue(name.c_str());
}

std::string withVariables(std::string_view text)
{
    std::string out;
    for (std::size_t open = 0; (open = text.find("${")) != std::string_view::npos;) {
        const std::size_t close = text.find('}', open);
        if (close == std::string_view::npos)
            break;
        const std::string name(text.substr(open + 2, close - open - 2));
        out += concat(text.substr(0, open), environmentValue(name.c_str()));
        text.remove_prefix(close + 1);
    }
    return out.append(text);
}

// From the weakest to the strongest, since the last line with a key counts.
std::string allSettings()
{
    const std::string chosen = settingInEnvironment("userconfig");
    const std::vector<std::string> files{"/etc/npmrc", "/usr/etc/npmrc", "/usr/local/etc/npmrc",
                                         settingInEnvironment("globalconfig"),
                                         chosen.empty() ? environmentValue("HOME") + "/.npmrc" : chosen};
    std::string settings;
    for (const std::string &file : files)
        settings += join(registrySettings(readFile(file).valueOr("")), "\n") + '\n';
    for (const std::string_view key : split(networkKeys, ' ')) {
        if (const std::string value = settingInEnvironment(key); !value.empty())
            settings += concat(key, '=', value, '\n');
    }
    return settings;
}

} // namespace

std::vector<std::string> registrySettings(std::string_view npmrc)
{
    const std::vector<std::string_view> keys = split(networkKeys, ' ');
    std::vector<std::string> kept;
    for (const std::string_view line : split(npmrc.substr(npmrc.starts_with("\xEF\xBB\xBF") ? 3 : 0), '\n')) {
        const std::size_t equals = line.find('=');
        const std::string_view key = trimmed(line.substr(0, equals));
        // A key that starts with a registry's address holds the login, which npm sends to that registry alone.
        if (equals != std::string_view::npos
            && (key.starts_with("//") || std::find(keys.begin(), keys.end(), key) != keys.end()))
            kept.push_back(withVariables(concat(key, '=', trimmed(line.substr(equals + 1)))));
    }
    return kept;
}

HostNpm readHostNpm()
{
    HostNpm npm;
    std::vector<std::string> bundles{"/etc/ssl/certs/ca-certificates.crt", environmentValue("NODE_EXTRA_CA_CERTS")};
    const std::string settings = allSettings();
    for (const std::string_view line : split(settings, '\n')) {
        // The build cannot open the user's files, so it gets what they hold.
        if (!line.starts_with("cafile="))
            npm.configuration += concat(line, '\n');
        else
            bundles.emplace_back(line.substr(line.find('=') + 1));
    }
    for (std::string &bundle : bundles) {
        std::erase(bundle, '"');
        if (bundle.starts_with("~/"))
            bundle.replace(0, 1, environmentValue("HOME"));
        npm.certificates += readFile(bundle).valueOr("") + '\n';
    }
    return npm;
}

} // namespace vitrine
