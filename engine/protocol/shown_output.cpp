#include "protocol/shown_output.h"

#include "core/text.h"

namespace vitrine {
namespace {

// Mostly binary: more than a third of the bytes are NUL or no part of a character. Text in a legacy encoding, or a list
// from `find -print0`, stays below that.
bool isBinary(std::string_view bytes)
{
    const std::size_t size = bytes.size();
    std::size_t odd = 0;
    while (!bytes.empty()) {
        const std::size_t length = utf8CharacterLength(bytes);
        odd += length == 0 || bytes[0] == '\0' ? 1 : 0;
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return odd * 3 > size;
}

std::string withVisibleNuls(std::string_view text)
{
    std::string out;
    for (std::size_t nul = 0; (nul = text.find('\0')) != std::string_view::npos;) {
        const std::size_t run = std::min(text.find_first_not_of('\0', nul), text.size()) - nul;
        out.append(text.substr(0, nul)).append(run == 1 ? "␀" : concat('[', run, " NUL bytes]"));
        text.remove_prefix(nul + run);
    }
    return out.append(text);
}

} // namespace

ShownOutput showOutput(std::string_view tail, std::int64_t totalBytes, std::size_t maxBytes, std::string_view whereElse)
{
    if (isBinary(tail))
        return {concat("[binary output: ", totalBytes, " bytes, not shown; ", whereElse, " has it]"), false, 0};
    tail = utf8Tail(tail, maxBytes);
    return {withVisibleNuls(validUtf8(tail)), std::int64_t(tail.size()) >= totalBytes, tail.size()};
}

} // namespace vitrine
