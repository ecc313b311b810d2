// Secrets in the API. A value goes in, and nothing gives it back.
#pragma once

#include "protocol/step_types.h"

namespace vitrine {

enum class SecretStoreKind { File, Keychain };
EnumNames enumNames(SecretStoreKind);

struct SecretInfo
{
    std::string name;
    bool grantable = true;
    Timestamp updatedAt;
    void describe(Fields &f);
};

struct SecretList
{
    std::vector<std::string> names; // sorted
    std::vector<SecretInfo> secrets;
    SecretStoreKind store = SecretStoreKind::File; // where they are, or where the first one will go
    void describe(Fields &f);
};

struct SetSecretRequest
{
    std::string name;
    std::optional<std::string> value;
    std::optional<bool> grantable;
    void describe(Fields &f);
};

struct SetSecretResult : SecretInfo
{
    SecretStoreKind store = SecretStoreKind::File;
    std::string warning;
    void describe(Fields &f);
};

struct SecretRequest
{
    std::string name;
    void describe(Fields &f);
};

struct GrantRequest
{
    std::string id;
    std::vector<std::string> names;
    void describe(Fields &f);
};

struct GrantResult : CarriesNotes
{
    std::vector<std::string> secrets; // all that the box has now
    void describe(Fields &f);
};

// Refuses a name that is not an environment variable's, or is one that a box needs for itself.
Result<void> checkSecretName(std::string_view name);

} // namespace vitrine
