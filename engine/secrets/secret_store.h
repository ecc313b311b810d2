// Where the values of secrets are kept: a file, or the desktop's keychain.
#pragma once

#include "core/fields.h"

#include <memory>

namespace vitrine {

class EventLoop;
class Workers;

// It is asked for one change at a time.
class SecretStore
{
public:
    virtual ~SecretStore() = default;

    // By name. One that the store does not have is left out.
    virtual void read(const std::vector<std::string> &names, Done<StringMap> done) = 0;
    // Without a value it deletes the secret, which need not be there.
    virtual void write(const std::string &name, const std::optional<std::string> &value, Done<void> done) = 0;
};

std::unique_ptr<SecretStore> fileStore(Workers &workers, std::string path);
std::unique_ptr<SecretStore> keychainStore(EventLoop &loop, std::string owner);

// Whether this process runs in a desktop session, and the desktop package is installed.
bool hasKeychain();

} // namespace vitrine
