#include "store/byte_range.h"

#include "core/text.h"

#include <algorithm>

namespace vitrine {

std::optional<ByteRange> parseByteRange(std::string_view header, std::int64_t size)
{
    constexpr std::string_view unit = "bytes=";
    const std::size_t dash = header.find('-');
    if (!header.starts_with(unit) || dash == std::string_view::npos)
        return std::nullopt;
    const std::string_view from = header.substr(unit.size(), dash - unit.size());
    const std::string_view to = header.substr(dash + 1);
    const std::optional<std::int64_t> first = parseInteger(from);
    const std::optional<std::int64_t> last = to.empty() && first ? INT64_MAX : parseInteger(to);
    if (!last || *last < first.value_or(0) || (!first && !from.empty()))
        return std::nullopt;
    if (!first)
        return ByteRange{size - std::min(*last, size), std::min(*last, size)};
    return ByteRange{*first, *first < size ? std::min(*last, size - 1) - *first + 1 : 0};
}

} // namespace vitrine
