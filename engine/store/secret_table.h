// What is recorded about secrets: their names, and which store has their values.
#pragma once

#include "protocol/secret_types.h"

namespace vitrine {

class Database;

struct SecretStoreRow
{
    SecretStoreKind kind = SecretStoreKind::File;
    std::string owner; // tells this data folder's entries in a keychain from another's, wherever the folder moves
};

Result<std::vector<SecretInfo>> listSecrets(Database &database);
Result<void> saveSecret(Database &database, const SecretInfo &secret);
Result<void> deleteSecret(Database &database, const std::string &name);

// Nothing until the first secret has been stored.
Result<std::optional<SecretStoreRow>> findSecretStore(Database &database);
Result<void> saveSecretStore(Database &database, const SecretStoreRow &store);

} // namespace vitrine
