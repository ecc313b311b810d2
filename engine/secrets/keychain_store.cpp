// Secrets in the desktop's keychain.
#include "core/files.h"
#include "core/process.h"
#include "core/text.h"
#include "protocol/keychain_link.h"
#include "secrets/secret_store.h"

namespace vitrine {
namespace {

Error unreachable(const Error &cause)
{
    return {ErrorCode::Unavailable, concat("Cannot use the desktop's keychain: ", oneLine(cause.message, 300)),
            R"(Unlock it, and run the engine inside the desktop session. To use a file instead, set "secretStore": )"
            R"("file" in the settings.)"};
}

class KeychainStore : public SecretStore
{
public:
    KeychainStore(EventLoop &loop, std::string owner)
        : m_keychain(loop)
        , m_prefix(std::move(owner) + '/')
    {}

    void read(const std::vector<std::string> &names, Done<StringMap> done) override
    {
        keychain::Read request;
        for (const std::string &name : names)
            request.keys.push_back(m_prefix + name);
        m_keychain.ask(std::move(request), [prefixBytes = m_prefix.size(), done](Result<keychain::Entries> entries) {
            if (!entries)
                return done(unreachable(entries.error()));
            StringMap values = std::move(entries->values);
            for (auto &[key, value] : values)
                key.erase(0, prefixBytes);
            done(std::move(values));
        });
    }

    void write(const std::string &name, const std::optional<std::string> &value, Done<void> done) override
    {
        m_keychain.ask(keychain::Write{m_prefix + name, value}, [done](const Result<Empty> &written) {
            done(written ? Result<void>() : unreachable(written.error()));
        });
    }

private:
    KeychainLink m_keychain;
    std::string m_prefix;
};

} // namespace

std::unique_ptr<SecretStore> keychainStore(EventLoop &loop, std::string owner)
{
    return std::make_unique<KeychainStore>(loop, std::move(owner));
}

bool hasKeychain()
{
    const auto isSet = [](const char *name) { return !environmentValue(name).empty(); };
    if (environmentValue("DBUS_SESSION_BUS_ADDRESS") == "disabled:")
        return false; // the customary way of saying that there is no bus
    const bool hasBus = isSet("DBUS_SESSION_BUS_ADDRESS")
                        || (isSet("XDG_RUNTIME_DIR") && exists(environmentValue("XDG_RUNTIME_DIR") + "/bus"));
    return hasBus && (isSet("DISPLAY") || isSet("WAYLAND_DISPLAY")) && ownProgram(keychain::programName);
}

} // namespace vitrine
