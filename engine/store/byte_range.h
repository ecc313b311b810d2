// HTTP's Range header, with which a player seeks in a recording.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace vitrine {

struct ByteRange
{
    std::int64_t first = 0;
    std::int64_t count = 0; // 0 if the range lies outside the file
};

// Nothing, which means the whole file, unless the header asks for one well-formed range of bytes.
std::optional<ByteRange> parseByteRange(std::string_view header, std::int64_t size);

} // namespace vitrine
