// Ownership and errors for the few files that call OpenSSL.
#pragma once

#include "core/result.h"

#include <memory>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

namespace vitrine::openssl {

struct Free
{
    void operator()(BIO *held) const { BIO_free(held); }
    void operator()(EVP_PKEY *held) const { EVP_PKEY_free(held); }
    void operator()(GENERAL_NAMES *held) const { GENERAL_NAMES_free(held); }
    void operator()(SSL_CTX *held) const { SSL_CTX_free(held); }
    void operator()(X509 *held) const { X509_free(held); }
    void operator()(X509_STORE *held) const { X509_STORE_free(held); }
    void operator()(X509_STORE_CTX *held) const { X509_STORE_CTX_free(held); }
    void operator()(STACK_OF(X509) * held) const { sk_X509_pop_free(held, X509_free); }
};
template<class T>
using Owned = std::unique_ptr<T, Free>;

// Why the last call on this thread failed. It clears the thread's errors.
std::string lastReason();
std::string derOf(const X509 *certificate);
// Every certificate in a PEM file, of which there is at least one.
Result<std::vector<Owned<X509>>> readCertificates(const std::string &path);
// Never asks for a password.
Result<Owned<EVP_PKEY>> readPrivateKey(const std::string &path);
// TLS 1.2 or later, for a SocketPump's partial writes.
Result<Owned<SSL_CTX>> newContext(const SSL_METHOD *method);

} // namespace vitrine::openssl
