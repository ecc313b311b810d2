// What the engine asks of vitrine-keychain, which talks to the desktop's keychain for it.
#pragma once

#include "core/fields.h"

namespace vitrine::keychain {

constexpr std::string_view programName = "vitrine-keychain";
constexpr int controlFd = 3; // connected; the program ends when it closes

// The entries that exist, by key.
struct Entries
{
    StringMap values;
    void describe(Fields &f) { f.add("values", values); }
};

struct Read
{
    static constexpr std::string_view type = "read";
    using Reply = Entries;
    std::vector<std::string> keys;
    void describe(Fields &f) { f.add("keys", keys); }
};

// Without a value it deletes the entry, which need not exist.
struct Write
{
    static constexpr std::string_view type = "write";
    using Reply = Empty;
    std::string key;
    std::optional<std::string> value;
    void describe(Fields &f)
    {
        f.add("key", key);
        f.add("value", value);
    }
};

} // namespace vitrine::keychain
