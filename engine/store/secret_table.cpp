#include "store/secret_table.h"

#include "store/database.h"

namespace vitrine {
namespace {

SecretInfo readSecret(Row &row)
{
    return {row.text(), row.integer() != 0, row.time()};
}

SecretStoreRow readStore(Row &row)
{
    return {row.named<SecretStoreKind>(), row.text()};
}

} // namespace

Result<std::vector<SecretInfo>> listSecrets(Database &database)
{
    return database.select("SELECT name, grantable, updated_at FROM secrets ORDER BY name", {}, readSecret);
}

Result<void> saveSecret(Database &database, const SecretInfo &secret)
{
    return database.execute("INSERT OR REPLACE INTO secrets (name, grantable, updated_at) VALUES (?, ?, ?)",
                            {secret.name, secret.grantable, secret.updatedAt});
}

Result<void> deleteSecret(Database &database, const std::string &name)
{
    return database.execute("DELETE FROM secrets WHERE name = ?", {name});
}

Result<std::optional<SecretStoreRow>> findSecretStore(Database &database)
{
    return database.selectOne("SELECT kind, owner FROM secret_store", {}, readStore);
}

Result<void> saveSecretStore(Database &database, const SecretStoreRow &store)
{
    return database.execute("INSERT OR REPLACE INTO secret_store (id, kind, owner) VALUES (1, ?, ?)",
                            {nameOf(store.kind), store.owner});
}

} // namespace vitrine
