#include "transport/tls.h"

#include "core/text.h"
#include "protocol/address.h"
#include "transport/open_ssl.h"

#include <cerrno>
#include <openssl/err.h>
#include <sys/socket.h>

namespace vitrine {
namespace {

using openssl::Owned;

std::vector<std::string> exactNamesOf(const X509 *certificate)
{
    const Owned<GENERAL_NAMES> all(
        static_cast<GENERAL_NAMES *>(X509_get_ext_d2i(certificate, NID_subject_alt_name, nullptr, nullptr)));
    std::vector<std::string> names;
    for (int i = 0; i < sk_GENERAL_NAME_num(all.get()); ++i) {
        const GENERAL_NAME *name = sk_GENERAL_NAME_value(all.get(), i);
        if (name->type != GEN_DNS)
            continue;
        const std::string_view text(reinterpret_cast<const char *>(ASN1_STRING_get0_data(name->d.dNSName)),
                                    ASN1_STRING_length(name->d.dNSName));
        if (const std::optional<Authority> parsed = parseAuthority(text))
            names.push_back(parsed->host);
    }
    return names;
}

int writeWithoutSignal(BIO *writer, const char *bytes, int size)
{
    const ssize_t count = send(static_cast<const TlsStream *>(BIO_get_data(writer))->fd(), bytes, size, MSG_NOSIGNAL);
    BIO_clear_retry_flags(writer);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        BIO_set_retry_write(writer);
    return int(count);
}

// OpenSSL's own would end the command line with SIGPIPE when a server hangs up.
const BIO_METHOD *quietWriter()
{
    static const BIO_METHOD *const method = [] {
        BIO_METHOD *made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "writer");
        BIO_meth_set_ctrl(made, [](BIO *, int request, long, void *) { return request == BIO_CTRL_FLUSH ? 1L : 0L; });
        BIO_meth_set_write(made, writeWithoutSignal);
        return made;
    }();
    return method;
}

} // namespace

Result<TlsIdentity> TlsIdentity::load(const std::string &certificateFile, const std::string &keyFile)
{
    const std::vector<Owned<X509>> chain = TRY(openssl::readCertificates(certificateFile));
    const Owned<EVP_PKEY> key = TRY(openssl::readPrivateKey(keyFile));
    X509 *own = chain[0].get();
    if (X509_check_private_key(own, key.get()) != 1) {
        ERR_clear_error();
        return invalidArgument(concat(keyFile, " is not the key of the certificate in ", certificateFile, "."),
                               "Give the matching pair, with the server's own certificate first in its file.");
    }
    Owned<SSL_CTX> context = TRY(openssl::newContext(TLS_server_method()));
    bool isUsable =
        SSL_CTX_use_certificate(context.get(), own) == 1 && SSL_CTX_use_PrivateKey(context.get(), key.get()) == 1;
    for (std::size_t i = 1; i < chain.size(); ++i)
        isUsable = isUsable && SSL_CTX_add1_chain_cert(context.get(), chain[i].get()) == 1;
    if (!isUsable) {
        return invalidArgument(concat("Cannot use ", certificateFile, ": ", openssl::lastReason(), "."),
                               "Make a new certificate.");
    }
    return TlsIdentity{std::move(context), fingerprintOf(openssl::derOf(own)), exactNamesOf(own),
                       X509_cmp_current_time(X509_get0_notAfter(own)) < 0};
}

Result<std::unique_ptr<TlsStream>> TlsStream::over(UniqueFd socket, ssl_ctx_st *context)
{
    std::unique_ptr<TlsStream> stream(new TlsStream(std::move(socket)));
    stream->m_session = SSL_new(context);
    Owned<BIO> reader(BIO_new_socket(stream->fd(), BIO_NOCLOSE));
    Owned<BIO> writer(BIO_new(quietWriter()));
    if (!stream->m_session || !reader || !writer)
        return Error{ErrorCode::Internal, concat("Cannot set up TLS: ", openssl::lastReason(), ".")};
    BIO_set_data(writer.get(), stream.get());
    BIO_set_init(writer.get(), 1);
    SSL_set_bio(stream->m_session, reader.release(), writer.release());
    return stream;
}

Result<std::unique_ptr<TlsStream>> TlsStream::asServer(UniqueFd socket, const TlsIdentity &identity)
{
    std::unique_ptr<TlsStream> stream = TRY(over(std::move(socket), identity.context.get()));
    SSL_set_accept_state(stream->m_session);
    return stream;
}

Result<std::unique_ptr<TlsStream>> TlsStream::asClient(UniqueFd socket, const std::string &host)
{
    const Owned<SSL_CTX> context = TRY(openssl::newContext(TLS_client_method()));
    std::unique_ptr<TlsStream> stream = TRY(over(std::move(socket), context.get()));
    SSL_set_connect_state(stream->m_session);
    const bool isAddress = host.find(':') != std::string::npos || parseInteger(host.substr(host.rfind('.') + 1));
    if (!isAddress)
        SSL_set_tlsext_host_name(stream->m_session, host.c_str());
    return stream;
}

TlsStream::~TlsStream()
{
    SSL_free(m_session);
}

PumpEnd::Next TlsStream::handshake()
{
    ERR_clear_error();
    return progressOf(SSL_do_handshake(m_session)).next;
}

CertificateChain TlsStream::peerChain() const
{
    CertificateChain chain;
    const STACK_OF(X509) *sent = SSL_get_peer_cert_chain(m_session);
    for (int i = 0; i < sk_X509_num(sent); ++i)
        chain.push_back(openssl::derOf(sk_X509_value(sent, i)));
    return chain;
}

PumpEnd::Progress TlsStream::read(std::span<char> room)
{
    ERR_clear_error();
    return progressOf(SSL_read(m_session, room.data(), int(room.size())));
}

PumpEnd::Progress TlsStream::write(std::string_view bytes)
{
    ERR_clear_error();
    return progressOf(SSL_write(m_session, bytes.data(), int(bytes.size())));
}

void TlsStream::finishWriting()
{
    if (m_failure.empty())
        SSL_shutdown(m_session);
    ERR_clear_error();
    PumpEnd::finishWriting();
}

PumpEnd::Progress TlsStream::progressOf(int returned)
{
    switch (SSL_get_error(m_session, returned)) {
    case SSL_ERROR_NONE:
        return {Next::Go, std::size_t(returned)};
    case SSL_ERROR_WANT_READ:
        return {Next::WhenReadable};
    case SSL_ERROR_WANT_WRITE:
        return {Next::WhenWritable};
    default:
        m_failure = openssl::lastReason();
        return {Next::Ended};
    }
}

} // namespace vitrine
