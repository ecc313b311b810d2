// The schema, as the scripts that lead to it.
#pragma once

#include <span>
#include <string_view>

namespace vitrine {

// Script n takes a database from user_version n to n + 1. A released script never changes: add another.
std::span<const std::string_view> migrations();

} // namespace vitrine
