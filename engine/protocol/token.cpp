#include "protocol/token.h"

#include "core/text.h"

#include <algorithm>

namespace vitrine {

Result<std::string> parseToken(std::string_view text, std::string_view origin)
{
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    text = trimmed(text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
    if (!std::all_of(text.begin(), text.end(), [](char c) { return c > ' ' && c < '\x7f'; })) {
        return invalidArgument(concat(origin, " does not hold a token."),
                               "A token is one line of ASCII without spaces; in a file, save it as UTF-8.");
    }
    return std::string(text);
}

} // namespace vitrine
