#include "doctor/keychain_check.h"

#include "core/event_loop.h"
#include "core/settings.h"
#include "secrets/secret_store.h"

namespace vitrine::doctor {

Check checkKeychain(const DataFolder &folder)
{
    const SecretStoreChoice choice = loadSettings(folder.settingsFile()).valueOr({}).secretStore;
    if (choice == SecretStoreChoice::File)
        return {"keychain", Outcome::Ok, "The settings put new secrets into a file that only this user can read."};
    if (choice == SecretStoreChoice::Automatic && !hasKeychain())
        return {"keychain", Outcome::Ok, "Without a desktop, secrets go into a file that only this user can read."};

    EventLoop loop;
    Result<StringMap> answer = Error{ErrorCode::Unavailable, "The desktop's keychain does not answer."};
    const Registration patience = loop.after(30s, [&loop] { loop.quit(); });
    const std::unique_ptr<SecretStore> store = keychainStore(loop, "doctor");
    loop.post([&] {
        store->read({"absent"}, [&](Result<StringMap> read) {
            answer = std::move(read);
            loop.quit();
        });
    });
    loop.run();
    if (answer)
        return {"keychain", Outcome::Ok, "The desktop's keychain answers."};
    // Not in the form that `vitrine setup` runs, since only the person knows which of the two it is.
    return {"keychain", Outcome::Warning, answer.error().message,
            "Unlock it or, if this desktop has none, run sudo apt-get install gnome-keyring"};
}

} // namespace vitrine::doctor
