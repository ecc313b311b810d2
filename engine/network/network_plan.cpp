#include "network/network_plan.h"

#include "core/process.h"
#include "core/text.h"
#include "protocol/address.h"
#include "protocol/network_rules.h"

#include <algorithm>
#include <memory>
#include <openssl/err.h>
#include <openssl/pem.h>

namespace vitrine {
namespace {

constexpr std::size_t maxCertificates = 500;

std::string firstSet(std::initializer_list<const char *> names)
{
    for (const char *name : names) {
        if (std::string value = environmentValue(name); !trimmed(value).empty())
            return value;
    }
    return {};
}

template<class T>
Result<void> asSetting(std::string_view name, const Result<T> &checked)
{
    if (checked)
        return {};
    return Error{checked.error().code, concat('"', name, "\": ", checked.error().message), checked.error().hint};
}

// Text that was pasted may be indented, or begin with a byte order mark.
std::string tidied(std::string_view text)
{
    std::string lines;
    for (const std::string_view line : split(text, '\n'))
        lines += concat(trimmed(line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0)), '\n');
    return lines;
}

Result<void> addCertificates(const std::string &text, std::size_t number, std::vector<std::string> &all)
{
    const std::string hint = "Give the text from -----BEGIN CERTIFICATE----- to -----END CERTIFICATE-----.";
    if (text.find("PRIVATE KEY-----") != std::string::npos)
        return invalidArgument(concat("Item ", number, " holds a private key."), hint);
    const std::unique_ptr<BIO, int (*)(BIO *)> source(BIO_new_mem_buf(text.data(), int(text.size())), BIO_free);
    const auto noPassword = [](char *, int, int, void *) { return -1; };
    std::size_t read = 0;
    while (X509 *certificate = PEM_read_bio_X509(source.get(), nullptr, noPassword, nullptr)) {
        std::string der(std::max(i2d_X509(certificate, nullptr), 0), '\0');
        auto *end = reinterpret_cast<unsigned char *>(der.data());
        i2d_X509(certificate, &end);
        X509_free(certificate);
        ++read;
        if (std::string encoded = toBase64(der); std::find(all.begin(), all.end(), encoded) == all.end())
            all.push_back(std::move(encoded));
    }
    const bool isAtEnd = ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
    ERR_clear_error();
    if (read == 0 || !isAtEnd)
        return invalidArgument(concat("Item ", number, " is not a certificate in PEM form, or is damaged."), hint);
    return {};
}

} // namespace

HostNetwork HostNetwork::fromEnvironment(int enginePort)
{
    return {firstSet({"http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"}),
            firstSet({"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"}), firstSet({"no_proxy", "NO_PROXY"}),
            enginePort};
}

relay::Rules planRules(const BoxRow &box, const std::vector<EnvironmentAddress> &environment, const Settings &settings,
                       const HostNetwork &host)
{
    relay::Rules rules{box.network,     {},           settings.allowPrivate, host.httpProxy,
                       host.httpsProxy, host.noProxy, host.enginePort,       settings.maxConnections};
    if (!settings.networkProxy.empty())
        rules.httpProxy = rules.proxy = settings.networkProxy == "none" ? "" : settings.networkProxy;
    if (const std::optional<HttpUrl> outside = parseHttpUrl(settings.publicUrl)) {
        rules.publicHost = outside->authority.host;
        if (rules.publicHost.ends_with('.'))
            rules.publicHost.pop_back();
        rules.publicPort = outside->port();
    }
    if (const std::string domain = asciiLower(settings.previewDomain); domain != "localhost")
        rules.previewDomain = domain;
    // Links come first, so that a box can stand in for one service of its environment.
    for (const Service &service : box.services) {
        if (!service.fromBox.empty())
            rules.forwards.push_back({service.name, service.port, {}, service.fromBox, service.fromPort});
    }
    for (const EnvironmentAddress &declared : environment) {
        const std::optional<Authority> from = parseAuthority(declared.address);
        const std::optional<Authority> to =
            parseAuthority(declared.target.empty() ? declared.address : declared.target);
        if (from && to)
            rules.forwards.push_back({from->host, from->port.value_or(0), to->host, {}, to->port.value_or(0)});
    }
    return rules;
}

Result<void> checkNetworkSettings(const Settings &settings)
{
    TRY(asSetting("allowPrivate", parseRules(settings.allowPrivate)));
    TRY(asSetting("caCertificates", readCertificates(settings.caCertificates)));
    if (settings.networkProxy.empty() || settings.networkProxy == "none")
        return {};
    return asSetting("networkProxy", Proxy::parse(settings.networkProxy));
}

Result<std::vector<std::string>> readCertificates(const std::vector<std::string> &texts)
{
    std::vector<std::string> certificates;
    for (std::size_t i = 0; i < texts.size(); ++i)
        TRY(addCertificates(tidied(texts[i]), i + 1, certificates));
    if (certificates.size() > maxCertificates) {
        return Error{ErrorCode::TooLarge, concat("There are more than ", maxCertificates, " certificates."),
                     "Give only the authorities that images lack."};
    }
    return certificates;
}

} // namespace vitrine
