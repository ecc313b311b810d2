// Decides whether a server's certificate is to be believed. The command line and the app share the decision.
#pragma once

#include "core/result.h"

namespace vitrine {

// With neither member, the machine's own authorities decide.
struct Trust
{
    std::string caFile;      // PEM: the only authorities that count
    std::string fingerprint; // the only certificate that counts, whatever its names and dates
    bool operator==(const Trust &other) const = default;
};

using CertificateChain = std::vector<std::string>; // DER, the server's own first

// The SHA-256 of a certificate, as "AB:CD:…".
std::string fingerprintOf(std::string_view certificate);
// The same form, from one in either case, with or without colons or openssl's prefix.
Result<std::string> parseFingerprint(std::string_view text);

// A certificate that is not believed fails with Forbidden, and with its "fingerprint" among the details.
Result<void> verifyChain(const CertificateChain &chain, const std::string &host, const Trust &trust);

} // namespace vitrine
