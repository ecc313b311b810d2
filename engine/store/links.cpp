#include "store/links.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/text.h"

#include <array>
#include <openssl/crypto.h>
#include <openssl/hmac.h>

namespace vitrine {
namespace {

constexpr std::size_t keyBytes = 32;

std::int64_t inSeconds(Timestamp time)
{
    return std::chrono::ceil<std::chrono::seconds>(time.time_since_epoch()).count();
}

} // namespace

Links::Links(std::string key, std::string listenUrl, const std::string &publicUrl, const Clock &clock)
    : m_key(std::move(key))
    , m_listenUrl(std::move(listenUrl))
    , m_baseUrl(publicUrl.empty() ? m_listenUrl : publicUrl)
    , m_clock(clock)
{
    while (m_baseUrl.ends_with('/'))
        m_baseUrl.pop_back();
    setPreviewDomain({});
}

Result<Links> Links::open(const std::string &keyFile, std::string listenUrl, const std::string &publicUrl,
                          const Clock &clock)
{
    std::string key = readFile(keyFile).valueOr("");
    if (key.size() != keyBytes) {
        key = randomBytes(keyBytes);
        TRY(writeAtomically(keyFile, key));
    }
    return Links(std::move(key), std::move(listenUrl), publicUrl, clock);
}

std::string Links::signature(const std::string &file, std::int64_t expires) const
{
    const std::string text = concat(expires, ' ', file);
    std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
    if (!HMAC(EVP_sha256(), m_key.data(), int(m_key.size()), reinterpret_cast<const unsigned char *>(text.data()),
              text.size(), digest.data(), nullptr))
        return {}; // matches nothing
    return toHex({reinterpret_cast<const char *>(digest.data()), 16});
}

std::string Links::download(const std::string &file) const
{
    const std::int64_t expires = inSeconds(m_clock.now() + lifetime);
    return concat(m_baseUrl, "/v1/downloads/", file, "?expires=", expires, "&signature=", signature(file, expires));
}

Result<void> Links::check(const SignedRequest &request) const
{
    const std::string expected = signature(request.file, request.expires);
    const std::string again = "Ask again for what gave you the link: each answer has fresh ones.";
    if (expected.empty() || request.signature.size() != expected.size()
        || CRYPTO_memcmp(request.signature.data(), expected.data(), expected.size()) != 0)
        return Error{ErrorCode::Forbidden, "The link's signature is missing or wrong.", again};
    if (request.expires < inSeconds(m_clock.now()))
        return Error{ErrorCode::Forbidden, "The link has expired.", again};
    return {};
}

std::string Links::takeoverPage(const std::string &boxId) const
{
    return concat(m_baseUrl, "/boxes/", boxId);
}

void Links::setPreviewDomain(const std::string &domain)
{
    m_previews = PreviewSite::of(domain, m_listenUrl, m_baseUrl);
}

// One label, because a wildcard in a certificate stands for one. No download's signature has a negative expiry.
std::string Links::previewLabel(const PreviewName &name) const
{
    return concat(name.boxId, '-', name.slot, '-', signature(concat(name.boxId, ' ', name.slot), -1));
}

std::string Links::previewAuthority(const PreviewName &name) const
{
    return concat(previewLabel(name), '.', m_previews.parent.text());
}

std::string Links::previewOrigin(const PreviewName &name) const
{
    return concat(m_previews.secure ? "https://" : "http://", previewAuthority(name));
}

bool Links::isPreviewHost(std::string_view host) const
{
    const std::string_view parent = host.substr(host.find('.') + 1);
    return host.starts_with("box-") && split(host.substr(0, host.find('.')), '-').size() == 4
           && (parent == "localhost" || parent == m_previews.parent.host);
}

std::optional<PreviewName> Links::previewAt(std::string_view host) const
{
    if (!isPreviewHost(host))
        return std::nullopt;
    const std::string_view label = host.substr(0, host.find('.'));
    const std::vector<std::string_view> parts = split(label, '-');
    PreviewName name{concat("box-", parts[1]), int(parseInteger(parts[2]).value_or(0))};
    const std::string expected = previewLabel(name);
    if (label.size() != expected.size() || CRYPTO_memcmp(label.data(), expected.data(), label.size()) != 0)
        return std::nullopt;
    return name;
}

} // namespace vitrine
