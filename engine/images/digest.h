// Digests of content, written as OCI writes them: "sha256:" and the hash in hexadecimal.
#pragma once

#include "protocol/image_names.h"

#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace vitrine {

class Digester
{
public:
    // Uses the algorithm of the digest `like`.
    explicit Digester(std::string_view like = "sha256:");

    void add(std::string_view bytes);
    // Once. Empty, and so equal to no digest, if the library has failed.
    std::string finish();

private:
    std::string_view m_prefix;
    std::shared_ptr<evp_md_ctx_st> m_context;
    bool m_isSound = false;
};

std::string digestOf(std::string_view bytes, std::string_view like = "sha256:");

} // namespace vitrine
