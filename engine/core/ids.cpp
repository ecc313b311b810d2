#include "core/ids.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <sys/random.h>
#include <unistd.h>

namespace vitrine {

std::string randomBytes(std::size_t count)
{
    std::string bytes(count, '\0');
    for (std::size_t filled = 0; filled < count;) {
        const ssize_t got = TEMP_FAILURE_RETRY(getrandom(bytes.data() + filled, count - filled, 0));
        if (got <= 0)
            std::abort(); // a guessable token would be worse
        filled += got;
    }
    return bytes;
}

std::string newId(std::string_view prefix)
{
    constexpr std::string_view alphabet = "0123456789abcdefghjkmnpqrstvwxyz";
    std::string id(prefix);
    id += '-';
    for (const unsigned char byte : randomBytes(12))
        id += alphabet[byte % alphabet.size()];
    return id;
}

bool isSafeId(std::string_view id)
{
    const auto alphanumeric = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    const auto allowed = [&](char c) { return alphanumeric(c) || c == '-' || c == '_' || c == '.' || c == ':'; };
    return !id.empty() && id.size() <= 128 && alphanumeric(id[0]) && std::all_of(id.begin(), id.end(), allowed);
}

} // namespace vitrine
