#include "client/saved_text.h"

#include <iconv.h>

namespace vitrine {
namespace {

// What PowerShell's > and Notepad's "Unicode" write.
Result<std::string> fromUtf16(std::string bytes)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    std::string text(bytes.size() * 2, '\0');
    char *in = bytes.data();
    char *out = text.data();
    std::size_t inLeft = bytes.size();
    std::size_t outLeft = text.size();
    if (converter != iconv_t(-1)) {
        iconv(converter, &in, &inLeft, &out, &outLeft);
        iconv_close(converter);
    }
    if (inLeft > 0)
        return invalidArgument("The value begins like UTF-16, but cannot be read as that.", "Save it as UTF-8.");
    return text.substr(0, text.size() - outLeft);
}

} // namespace

Result<std::string> textAsMeant(std::string text)
{
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        text = TRY(fromUtf16(std::move(text)));
    if (text.starts_with("\xEF\xBB\xBF"))
        text.erase(0, 3);
    std::string value;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.compare(at, 2, "\r\n") != 0)
            value += text[at] == '\r' ? '\n' : text[at];
    }
    return value.substr(0, value.find('\n', value.find_last_not_of(" \t\n") + 1));
}

} // namespace vitrine
