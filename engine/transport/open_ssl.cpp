#include "transport/open_ssl.h"

#include "core/files.h"
#include "core/text.h"

#include <openssl/err.h>

namespace vitrine::openssl {
namespace {

constexpr std::size_t maxPemBytes = 4 << 20;

Result<Owned<BIO>> openPem(const std::string &path)
{
    const UniqueFd file = TRY(openFile(path, O_RDONLY));
    const Result<std::string> text = readAll(file.get(), maxPemBytes);
    if (!text)
        return invalidArgument(concat(path, " cannot be read as a PEM file. ", text.error().message));
    if (text->starts_with("\xFF\xFE") || text->starts_with("\xFE\xFF"))
        return invalidArgument(concat(path, " is saved as UTF-16."), "Save it as UTF-8.");
    // Pasting indents lines and changes their ends, and joining files leaves byte order marks inside.
    Owned<BIO> pem(BIO_new(BIO_s_mem()));
    for (const std::string_view part : split(*text, '\n')) {
        for (std::string_view line : split(part, '\r')) {
            line = trimmed(line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0));
            const std::string whole = concat(line, '\n');
            if (!line.empty())
                BIO_write(pem.get(), whole.data(), int(whole.size()));
        }
    }
    return pem;
}

int noPassword(char *, int, int, void *wasAsked)
{
    *static_cast<bool *>(wasAsked) = true;
    return -1;
}

} // namespace

std::string lastReason()
{
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    return reason ? reason : "the connection was closed";
}

std::string derOf(const X509 *certificate)
{
    std::string der(std::max(i2d_X509(certificate, nullptr), 0), '\0');
    auto *into = reinterpret_cast<unsigned char *>(der.data());
    i2d_X509(certificate, &into);
    return der;
}

Result<std::vector<Owned<X509>>> readCertificates(const std::string &path)
{
    const Owned<BIO> pem = TRY(openPem(path));
    std::vector<Owned<X509>> certificates;
    bool wasAsked = false;
    ERR_clear_error();
    while (X509 *next = PEM_read_bio_X509(pem.get(), nullptr, noPassword, &wasAsked))
        certificates.emplace_back(next);
    const bool reachedEnd = ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
    ERR_clear_error();
    if (certificates.empty() || !reachedEnd) {
        return invalidArgument(concat(path, reachedEnd ? " holds no certificate." : " holds a damaged certificate."),
                               "Give a PEM file, which has the line -----BEGIN CERTIFICATE-----.");
    }
    return certificates;
}

Result<Owned<EVP_PKEY>> readPrivateKey(const std::string &path)
{
    const Owned<BIO> pem = TRY(openPem(path));
    bool wasAsked = false;
    Owned<EVP_PKEY> key(PEM_read_bio_PrivateKey(pem.get(), nullptr, noPassword, &wasAsked));
    ERR_clear_error();
    if (key)
        return key;
    return invalidArgument(concat(path, wasAsked ? " holds a key with a password." : " holds no private key."),
                           "Give a PEM key without a password; openssl pkey writes one.");
}

Result<Owned<SSL_CTX>> newContext(const SSL_METHOD *method)
{
    Owned<SSL_CTX> context(SSL_CTX_new(method));
    if (!context || SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION) != 1)
        return Error{ErrorCode::Internal, concat("Cannot set up TLS: ", lastReason(), ".")};
    SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_mode(context.get(),
                     SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
    return context;
}

} // namespace vitrine::openssl
