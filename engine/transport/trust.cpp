#include "transport/trust.h"

#include "core/text.h"
#include "protocol/address.h"
#include "transport/open_ssl.h"

#include <array>
#include <cctype>
#include <openssl/err.h>

namespace vitrine {
namespace {

using openssl::Owned;

std::string inPairs(std::string_view digits)
{
    std::string text;
    for (std::size_t i = 0; i < digits.size(); ++i)
        text.append(i > 0 && i % 2 == 0 ? ":" : "").push_back(char(std::toupper(digits[i])));
    return text;
}

// X509_V_OK, or why not.
int verifyAgainst(X509_STORE *authorities, const CertificateChain &chain, const std::string &host)
{
    const Owned<STACK_OF(X509)> sent(sk_X509_new_null());
    for (const std::string &der : chain) {
        const auto *bytes = reinterpret_cast<const unsigned char *>(der.data());
        if (X509 *certificate = d2i_X509(nullptr, &bytes, long(der.size())))
            sk_X509_push(sent.get(), certificate);
        else
            return X509_V_ERR_UNSPECIFIED;
    }
    const Owned<X509_STORE_CTX> check(X509_STORE_CTX_new());
    if (X509_STORE_CTX_init(check.get(), authorities, sk_X509_value(sent.get(), 0), sent.get()) != 1
        || X509_STORE_CTX_set_default(check.get(), "ssl_server") != 1)
        return X509_V_ERR_UNSPECIFIED;
    X509_VERIFY_PARAM *rules = X509_STORE_CTX_get0_param(check.get());
    X509_VERIFY_PARAM_set_auth_level(rules, 2);
    X509_VERIFY_PARAM_set_flags(rules, X509_V_FLAG_PARTIAL_CHAIN); // an intermediate may be all that the person has
    X509_VERIFY_PARAM_set_hostflags(rules, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    if (host.empty()
        || (X509_VERIFY_PARAM_set1_ip_asc(rules, host.c_str()) != 1
            && X509_VERIFY_PARAM_set1_host(rules, host.data(), host.size()) != 1))
        return X509_V_ERR_HOSTNAME_MISMATCH;
    if (X509_verify_cert(check.get()) == 1)
        return X509_V_OK;
    const int fault = X509_STORE_CTX_get_error(check.get());
    return fault == X509_V_OK ? X509_V_ERR_UNSPECIFIED : fault;
}

Result<int> verifyByAuthority(const CertificateChain &chain, const std::string &host, const std::string &caFile)
{
    const Owned<X509_STORE> authorities(X509_STORE_new());
    if (!caFile.empty()) {
        for (const Owned<X509> &authority : TRY(openssl::readCertificates(caFile)))
            X509_STORE_add_cert(authorities.get(), authority.get());
        return verifyAgainst(authorities.get(), chain, host);
    }
    // The machine's folder is read one file at a time. Parsing its bundle takes longer than a whole command should.
    X509_LOOKUP_add_dir(X509_STORE_add_lookup(authorities.get(), X509_LOOKUP_hash_dir()), nullptr,
                        X509_FILETYPE_DEFAULT);
    if (verifyAgainst(authorities.get(), chain, host) == X509_V_OK)
        return X509_V_OK;
    X509_STORE_set_default_paths(authorities.get());
    return verifyAgainst(authorities.get(), chain, host);
}

} // namespace

std::string fingerprintOf(std::string_view certificate)
{
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char *>(certificate.data()), certificate.size(), digest.data());
    return inPairs(toHex({reinterpret_cast<const char *>(digest.data()), digest.size()}));
}

Result<std::string> parseFingerprint(std::string_view text)
{
    std::string digits = asciiLower(trimmed(text.substr(text.find('=') + 1)));
    std::erase_if(digits, [](char c) { return c == ':' || c == ' '; });
    if (digits.size() != std::size_t{2} * SHA256_DIGEST_LENGTH
        || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        return invalidArgument(concat(inQuotes(text), " is not a SHA-256 fingerprint."),
                               "Copy the one that vitrine serve prints when it starts.");
    }
    return inPairs(digits);
}

Result<void> verifyChain(const CertificateChain &chain, const std::string &host, const Trust &trust)
{
    if (chain.empty())
        return Error{ErrorCode::Forbidden, concat(host, " showed no certificate."), "Check the engine's URL."};
    const std::string shown = fingerprintOf(chain[0]);
    std::string reason = "it is not the one that was pinned";
    if (trust.fingerprint.empty()) {
        const int fault = TRY(verifyByAuthority(chain, host, trust.caFile));
        ERR_clear_error();
        if (fault == X509_V_OK)
            return {};
        reason = X509_verify_cert_error_string(fault);
    } else if (TRY(parseFingerprint(trust.fingerprint)) == shown) {
        return {};
    }
    return Error{ErrorCode::Forbidden,
                 concat("The certificate of ", host, " is not trusted: ", reason, "."),
                 concat("Set VITRINE_CA_FILE to its authority's certificate. Or, if vitrine serve printed ", shown,
                        " on that machine, set VITRINE_FINGERPRINT to that."),
                 {{"fingerprint", shown}}};
}

} // namespace vitrine
