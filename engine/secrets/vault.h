// The person's secrets: names in the database, values in the one store that the data folder keeps to.
#pragma once

#include "core/data_folder.h"
#include "core/masking.h"
#include "core/notify.h"
#include "core/settings.h"
#include "secrets/secret_store.h"
#include "store/secret_table.h"

#include <deque>

namespace vitrine {

class Vault
{
public:
    Vault(EventLoop &loop, Workers &workers, const DataFolder &folder, const Settings &settings, Database &database);

    // Reads the names, and begins to read the values so that they can be masked.
    Result<void> open();

    SecretList list() const;
    Result<SecretInfo> find(const std::string &name) const;
    void set(const SetSecretRequest &request, const Done<SetSecretResult> &done);
    void remove(const std::string &name, const Done<void> &done);
    // From the store each time, so that a keychain that has been locked gives nothing. All of them, or an error.
    void read(const std::vector<std::string> &names, const Done<StringMap> &done);
    // The size of a value that has been read, or 0.
    std::size_t bytesOf(const std::string &name) const;

    // Every value that this engine has seen, also those that have since been replaced or deleted.
    const Masks &masks() const { return m_masks; }
    bool hasValuesToMask() const { return !m_sizes.empty() || m_isLoading; }
    // Once open() has the values, or has waited long enough for a keychain that is locked.
    void whenLoaded(std::function<void()> callback);

private:
    SecretStoreKind kindToUse() const;
    SecretStore &store(SecretStoreKind kind);
    Result<void> checkChange(const SetSecretRequest &request) const;
    Result<SetSecretResult> record(const SetSecretRequest &request, SecretStoreKind kind);
    void learn(const StringMap &values);
    void load();
    void stopWaitingForLoad();
    // Changes run one after the other. Each calls next() when it has ended.
    void enqueue(std::function<void()> change);
    void next();

    EventLoop &m_loop;
    const Settings &m_settings;
    Database &m_database;
    std::unique_ptr<SecretStore> m_file;
    std::unique_ptr<SecretStore> m_keychain;
    std::optional<SecretStoreKind> m_kind; // from the first secret on
    std::string m_owner;
    std::map<std::string, SecretInfo> m_secrets;
    std::deque<std::function<void()>> m_changes;

    Masks m_masks;
    std::map<std::string, std::size_t> m_sizes;
    bool m_isLoading = false;
    bool m_loadFailed = false;
    std::vector<std::function<void()>> m_awaitingLoad;
    Registration m_loadTimer;
};

} // namespace vitrine
