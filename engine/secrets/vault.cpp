#include "secrets/vault.h"

#include "core/ids.h"
#include "core/log.h"
#include "core/text.h"
#include "store/database.h"

namespace vitrine {
namespace {

constexpr Millis loadPatience = 5s;

std::optional<SecretStoreKind> chosenStore(const Settings &settings)
{
    if (settings.secretStore == SecretStoreChoice::Automatic)
        return std::nullopt;
    return settings.secretStore == SecretStoreChoice::Keychain ? SecretStoreKind::Keychain : SecretStoreKind::File;
}

std::string warningFor(const std::string &value)
{
    Masks masks;
    masks.add(value);
    if (masks.apply(value) == value)
        return "The value is too short to be masked: it will show wherever a command prints it.";
    return {};
}

} // namespace

Vault::Vault(EventLoop &loop, Workers &workers, const DataFolder &folder, const Settings &settings, Database &database)
    : m_loop(loop)
    , m_settings(settings)
    , m_database(database)
    , m_file(fileStore(workers, folder.secretsFile()))
    , m_owner(newId("data"))
{}

Result<void> Vault::open()
{
    if (const std::optional<SecretStoreRow> row = TRY(findSecretStore(m_database))) {
        m_kind = row->kind;
        m_owner = row->owner;
    }
    for (const SecretInfo &secret : TRY(listSecrets(m_database)))
        m_secrets[secret.name] = secret;
    if (m_secrets.empty())
        return {};
    m_isLoading = true;
    m_loadTimer = m_loop.after(loadPatience, [this] { stopWaitingForLoad(); });
    load();
    return {};
}

void Vault::load()
{
    m_loadFailed = false;
    store(kindToUse()).read(list().names, [this](const Result<StringMap> &values) {
        logFailure(values);
        learn(values.valueOr({}));
        m_loadFailed = values.valueOr({}).empty();
        stopWaitingForLoad();
    });
}

void Vault::stopWaitingForLoad()
{
    m_isLoading = false;
    m_loadTimer.reset();
    for (const auto &callback : std::exchange(m_awaitingLoad, {}))
        callback();
}

void Vault::whenLoaded(std::function<void()> callback)
{
    if (m_isLoading)
        m_awaitingLoad.push_back(std::move(callback));
    else
        callback();
}

void Vault::learn(const StringMap &values)
{
    for (const auto &[name, value] : values) {
        m_masks.add(value);
        m_sizes[name] = value.size();
    }
    // The store answers again, so the values that it did not give at first can be had now.
    if (m_loadFailed && !values.empty())
        load();
}

// Only the setting moves a folder to another store, and only while it has no secret.
SecretStoreKind Vault::kindToUse() const
{
    const std::optional<SecretStoreKind> chosen = chosenStore(m_settings);
    if (m_kind && (!chosen || !m_secrets.empty()))
        return *m_kind;
    return chosen ? *chosen : hasKeychain() ? SecretStoreKind::Keychain : SecretStoreKind::File;
}

SecretStore &Vault::store(SecretStoreKind kind)
{
    if (kind == SecretStoreKind::File)
        return *m_file;
    if (!m_keychain)
        m_keychain = keychainStore(m_loop, m_owner);
    return *m_keychain;
}

SecretList Vault::list() const
{
    SecretList list{.store = kindToUse()};
    for (const auto &[name, secret] : m_secrets) {
        list.names.push_back(name);
        list.secrets.push_back(secret);
    }
    return list;
}

Result<SecretInfo> Vault::find(const std::string &name) const
{
    TRY(checkSecretName(name));
    if (const auto found = m_secrets.find(name); found != m_secrets.end())
        return found->second;
    return Error{ErrorCode::NotFound, concat("There is no secret ", inQuotes(name), "."),
                 "List the secrets to see their names. Only the person can add one, with vitrine secret set."};
}

std::size_t Vault::bytesOf(const std::string &name) const
{
    const auto found = m_sizes.find(name);
    return found == m_sizes.end() ? 0 : found->second;
}

Result<void> Vault::checkChange(const SetSecretRequest &request) const
{
    TRY(checkSecretName(request.name));
    const bool isNew = !m_secrets.contains(request.name);
    if (!request.value && (isNew || !request.grantable))
        return invalidArgument(R"("value" is required.)", R"(It can be left out only to change "grantable".)");
    if (!request.value)
        return {};
    if (request.value->empty())
        return invalidArgument("The value is empty.", "Give a value, or delete the secret.");
    if (request.value->size() > std::size_t(m_settings.maxSecretKb) << 10U) {
        return Error{ErrorCode::TooLarge,
                     concat("The value is ", request.value->size(), " bytes long; the limit is ",
                            m_settings.maxSecretKb, " KB (maxSecretKb)."),
                     "Send something that large to the box as a file."};
    }
    if (isNew && m_secrets.size() >= std::size_t(m_settings.maxSecrets)) {
        return Error{ErrorCode::TooLarge,
                     concat("There are already ", m_secrets.size(), " secrets, which is the limit (maxSecrets)."),
                     "Delete one that is no longer needed."};
    }
    if (const auto chosen = chosenStore(m_settings); chosen && chosen != kindToUse()) {
        return Error{ErrorCode::Conflict,
                     concat("This data folder keeps its secrets in the ", nameOf(kindToUse()),
                            ", but the setting secretStore asks for the ", nameOf(*chosen), "."),
                     "To move, delete every secret and then set each again. To stay, remove the setting."};
    }
    return {};
}

// The value is stored before its name, so a name never lacks one.
void Vault::set(const SetSecretRequest &request, const Done<SetSecretResult> &done)
{
    enqueue([this, request, done] {
        const SecretStoreKind kind = kindToUse();
        const auto stored = [this, request, kind, done](const Result<void> &written) {
            done(written ? record(request, kind) : written.error());
            next();
        };
        TRY_ASYNC(stored, checkChange(request));
        if (request.value)
            store(kind).write(request.name, request.value, stored);
        else
            stored({});
    });
}

Result<SetSecretResult> Vault::record(const SetSecretRequest &request, SecretStoreKind kind)
{
    if (request.value)
        learn({{request.name, *request.value}});
    const bool grantable = request.grantable.value_or(find(request.name).valueOr({}).grantable);
    const SecretInfo secret{request.name, grantable, m_loop.clock().now()};
    TRY(m_database.transaction([&]() -> Result<void> {
        TRY(saveSecretStore(m_database, {kind, m_owner}));
        return saveSecret(m_database, secret);
    }));
    m_kind = kind;
    m_secrets[secret.name] = secret;
    return SetSecretResult{secret, kind, request.value ? warningFor(*request.value) : ""};
}

void Vault::remove(const std::string &name, const Done<void> &done)
{
    enqueue([this, name, done] {
        const auto finish = [this, done](const Result<void> &result) {
            done(result);
            next();
        };
        TRY_ASYNC(finish, find(name));
        const SecretStoreKind kind = kindToUse();
        store(kind).write(name, std::nullopt, [this, name, kind, finish](const Result<void> &deleted) {
            // A person who has chosen the other store must be able to leave one that is gone for good.
            if (!deleted && chosenStore(m_settings).value_or(kind) == kind)
                return finish(deleted);
            logFailure(deleted);
            TRY_ASYNC(finish, deleteSecret(m_database, name));
            m_secrets.erase(name);
            finish({});
        });
    });
}

void Vault::read(const std::vector<std::string> &names, const Done<StringMap> &done)
{
    const SecretStoreKind kind = kindToUse();
    store(kind).read(names, [this, names, kind, done](Result<StringMap> found) {
        const StringMap values = TRY_ASYNC(done, std::move(found));
        learn(values);
        const std::map<std::string, std::string> byName(values.begin(), values.end());
        for (const std::string &name : names) {
            if (byName.contains(name))
                continue;
            return done(Error{ErrorCode::Unavailable,
                              concat("The ", nameOf(kind), " did not give the value of ", inQuotes(name), "."),
                              kind == SecretStoreKind::Keychain
                                  ? "The person has to unlock it, or set the secret again."
                                  : "The person has to set the secret again."});
        }
        done(values);
    });
}

void Vault::enqueue(std::function<void()> change)
{
    m_changes.push_back(std::move(change));
    if (m_changes.size() == 1)
        std::function(m_changes.front())(); // a copy, since it may finish, and be removed, before it returns
}

void Vault::next()
{
    m_changes.pop_front();
    if (m_changes.empty())
        return;
    const std::function<void()> change = m_changes.front(); // a copy, as it may end, and be removed, at once
    change();
}

} // namespace vitrine
