// Signing a browser in to the takeover page. The server answers this itself, since it decides who may call.
#pragma once

#include "core/fields.h"
#include "protocol/operations.h"

namespace vitrine {

struct LoginRequest
{
    std::string box;
    void describe(Fields &f);
};

struct LoginLink
{
    std::string url;
    Timestamp expiresAt;
    void describe(Fields &f);
};

namespace operations {
constexpr Signature<LoginRequest, LoginLink> login{{"create_login_link", "POST", "/v1/logins", Role::Person}};
}

} // namespace vitrine
