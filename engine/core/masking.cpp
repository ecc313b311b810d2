#include "core/masking.h"

#include "core/text.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace vitrine {
namespace {

using Span = std::pair<std::size_t, std::size_t>;

std::size_t characterCount(std::string_view text)
{
    std::size_t count = 0;
    for (; !text.empty(); ++count)
        text.remove_prefix(std::max<std::size_t>(utf8CharacterLength(text), 1));
    return count;
}

std::vector<Span> findAll(const std::vector<std::string> &values, std::string_view text)
{
    std::vector<Span> spans;
    for (const std::string &value : values) {
        for (std::size_t from = 0; from < text.size(); ++from) {
            const void *found = memmem(text.data() + from, text.size() - from, value.data(), value.size());
            if (!found)
                break;
            from = static_cast<const char *>(found) - text.data();
            spans.emplace_back(from, from + value.size());
        }
    }
    std::sort(spans.begin(), spans.end());
    return spans;
}

// Where the longest end of `text` begins that more text could make a value.
std::size_t undecidedFrom(const std::vector<std::string> &values, std::string_view text)
{
    std::size_t first = text.size();
    for (const std::string &value : values) {
        for (std::size_t at = text.size() - std::min(text.size(), value.size() - 1); at < first; ++at) {
            if (text[at] == value[0] && value.starts_with(text.substr(at)))
                first = at;
        }
    }
    return first;
}

} // namespace

void Masks::add(std::string_view value)
{
    for (std::string_view line : split(value, '\n')) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        if (characterCount(line) >= minCharacters
            && std::find(m_values.begin(), m_values.end(), line) == m_values.end())
            m_values.emplace_back(line);
    }
}

std::string Masks::apply(std::string_view text) const
{
    return MaskedStream().feed(*this, text, true);
}

std::string MaskedStream::feed(const Masks &masks, std::string_view piece, bool isLast)
{
    const std::string text = std::exchange(m_held, {}).append(piece);
    const std::size_t decided = isLast ? text.size() : undecidedFrom(masks.m_values, text);
    std::string out;
    std::size_t done = m_covered;
    for (const auto &[begin, end] : findAll(masks.m_values, text)) {
        if (begin >= decided)
            break;
        if (begin >= done)
            out.append(text, done, begin - done).append(Masks::replacement);
        done = std::max(done, end);
    }
    if (done < decided)
        out.append(text, done, decided - done);
    m_held = text.substr(decided);
    m_covered = done > decided ? done - decided : 0;
    return out;
}

bool isVisibleSetting(std::string_view name)
{
    std::string upper(name);
    std::transform(upper.begin(), upper.end(), upper.begin(),
                   [](char c) { return c >= 'a' && c <= 'z' ? char(c - 32) : c; });
    const auto anyOf = [](std::string_view words, const auto &test) {
        const std::vector<std::string_view> all = split(words, ' ');
        return std::any_of(all.begin(), all.end(), test);
    };
    if (anyOf("SECRET TOKEN PASSWORD PASSWD PWD KEY CREDENTIAL AUTH PRIVATE SIGNATURE SALT COOKIE SESSION DSN",
              [&](std::string_view word) { return upper.find(word) != std::string::npos; }))
        return false;
    return anyOf("HOST PORT ENV TZ LANG STAGE", [&](std::string_view word) { return upper == word; })
           || anyOf(
               "_HOST _HOSTNAME _PORT _REGION _ENV _ENVIRONMENT _STAGE _MODE _LEVEL _PATH _DIR _NAME _TIMEZONE _LOCALE",
               [&](std::string_view word) { return upper.ends_with(word); });
}

} // namespace vitrine
