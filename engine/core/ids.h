// Random identifiers and keys.
#pragma once

#include <string>
#include <string_view>

namespace vitrine {

std::string randomBytes(std::size_t count);
// "<prefix>-" and twelve lower-case letters and digits: safe in a path, a URL and a host name.
std::string newId(std::string_view prefix);
// Whether `id` is 1 to 128 letters, digits and "-_.:", starting with a letter or digit, and so safe as a file's name.
bool isSafeId(std::string_view id);

} // namespace vitrine
