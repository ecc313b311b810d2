// TLS over a non-blocking socket, for the server and for its clients.
#pragma once

#include "transport/socket_pump.h"
#include "transport/trust.h"

struct ssl_st;
struct ssl_ctx_st;

namespace vitrine {

// A server's certificate and key.
struct TlsIdentity
{
    // PEM files, which may be one file. The first has the server's certificate, then any intermediates.
    static Result<TlsIdentity> load(const std::string &certificateFile, const std::string &keyFile);

    std::shared_ptr<ssl_ctx_st> context;
    std::string fingerprint;
    std::vector<std::string> names; // that it was issued for, without the wildcards
    bool hasExpired = false;
};

class TlsStream : public PumpEnd
{
public:
    static Result<std::unique_ptr<TlsStream>> asServer(UniqueFd socket, const TlsIdentity &identity);
    // It believes anyone: give peerChain() to verifyChain() before writing.
    static Result<std::unique_ptr<TlsStream>> asClient(UniqueFd socket, const std::string &host);
    ~TlsStream() override;

    // Go once it is complete. After Ended, failure() says why.
    Next handshake();
    const std::string &failure() const { return m_failure; }
    CertificateChain peerChain() const;

    Progress read(std::span<char> room) override;
    Progress write(std::string_view bytes) override;
    void finishWriting() override;

private:
    using PumpEnd::PumpEnd;
    static Result<std::unique_ptr<TlsStream>> over(UniqueFd socket, ssl_ctx_st *context);
    Progress progressOf(int returned);

    ssl_st *m_session = nullptr;
    std::string m_failure;
};

} // namespace vitrine
