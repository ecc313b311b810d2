// From an agent's text and names of keys to X keysyms.
#pragma once

#include "core/result.h"

#include <cstdint>

namespace vitrine::screend {

using Keysym = std::uint32_t;

// A byte that is not part of a character gives U+FFFD.
std::u32string codePoints(std::string_view text);
// One for each character. Any line ending is one Return.
Result<std::vector<Keysym>> keysymsOfText(std::string_view text);
// "ctrl+shift+Tab": the keys to hold down together, in order.
Result<std::vector<Keysym>> keysymsOfChord(std::string_view chord);

} // namespace vitrine::screend
