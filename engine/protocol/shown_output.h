// The end of a command's output as text for a result.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace vitrine {

struct ShownOutput
{
    std::string text; // valid UTF-8 without NUL
    bool isWhole = true;
    std::size_t keptBytes = 0;
};

// `tail` is the end of `totalBytes` bytes. Output that is mostly binary is replaced by a line that points to
// `whereElse`.
ShownOutput showOutput(std::string_view tail, std::int64_t totalBytes, std::size_t maxBytes,
                       std::string_view whereElse);

} // namespace vitrine
