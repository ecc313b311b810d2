#include "images/digest.h"

#include "core/text.h"

#include <openssl/evp.h>

namespace vitrine {
namespace {

constexpr std::string_view sha256 = "sha256:";
constexpr std::string_view sha512 = "sha512:";

} // namespace

Digester::Digester(std::string_view like)
    : m_prefix(like.starts_with(sha512) ? sha512 : sha256)
    , m_context(EVP_MD_CTX_new(), EVP_MD_CTX_free)
    , m_isSound(m_context
                && EVP_DigestInit_ex(m_context.get(), m_prefix == sha512 ? EVP_sha512() : EVP_sha256(), nullptr) == 1)
{}

void Digester::add(std::string_view bytes)
{
    m_isSound = m_isSound && EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size()) == 1;
}

std::string Digester::finish()
{
    std::string hash(EVP_MAX_MD_SIZE, '\0');
    unsigned size = 0;
    if (!m_isSound || EVP_DigestFinal_ex(m_context.get(), reinterpret_cast<unsigned char *>(hash.data()), &size) != 1)
        return {};
    return concat(m_prefix, toHex(hash.substr(0, size)));
}

std::string digestOf(std::string_view bytes, std::string_view like)
{
    Digester digester(like);
    digester.add(bytes);
    return digester.finish();
}

} // namespace vitrine
