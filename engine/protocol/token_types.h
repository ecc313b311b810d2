// Replacing a token. The server answers this itself, since it decides who may call.
#pragma once

#include "core/fields.h"
#include "protocol/operations.h"

namespace vitrine {

enum class TokenHolder { Agent, Person };
EnumNames enumNames(TokenHolder);

struct RotateTokenRequest
{
    TokenHolder role = TokenHolder::Agent;
    void describe(Fields &f) { f.add("role", role, "Whose token.").required(); }
};

struct NewToken
{
    std::string token;
    void describe(Fields &f) { f.add("token", token); }
};

namespace operations {
constexpr Signature<RotateTokenRequest, NewToken> rotateToken{
    {"rotate_token", "POST", "/v1/tokens/{role}/rotate", Role::Person}};
}

} // namespace vitrine
