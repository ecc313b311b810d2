#include "exec/baseline/recogniser.h"

#include "core/text.h"

namespace vitrine::baseline {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t maxDepth = 32;
constexpr std::size_t maxSuiteBytes = 512;

} // namespace

void Recogniser::addHeld() const
{
    for (const auto &[id, outcome] : m_findings.release())
        m_findings.add(id, outcome);
}

void Suites::open(std::string_view name, std::size_t indent)
{
    std::erase_if(m_open, [indent](const auto &suite) { return suite.first >= indent; });
    if (m_open.size() < maxDepth)
        m_open.emplace_back(indent, name.substr(0, maxSuiteBytes));
}

std::string Suites::nameAt(std::string_view test, std::size_t indent)
{
    std::erase_if(m_open, [indent](const auto &suite) { return suite.first >= indent; });
    std::string name;
    for (const auto &suite : m_open)
        name.append(suite.second).append(nameSeparator);
    return name.append(test);
}

bool skip(std::string_view &text, std::string_view prefix)
{
    const bool matches = text.starts_with(prefix);
    text.remove_prefix(matches ? prefix.size() : 0);
    return matches;
}

bool dropEnd(std::string_view &text, std::string_view suffix)
{
    const bool matches = text.ends_with(suffix);
    text.remove_suffix(matches ? suffix.size() : 0);
    return matches;
}

std::optional<std::int64_t> skipNumber(std::string_view &text)
{
    const std::string_view number = text.substr(0, text.find_first_not_of(digits));
    text.remove_prefix(number.size());
    return parseInteger(number);
}

bool isTiming(std::string_view text)
{
    if (!skipNumber(text) || (skip(text, ".") && !skipNumber(text)))
        return false;
    skip(text, " ");
    return text == "s" || text == "ms";
}

bool dropTiming(std::string_view &text)
{
    const std::size_t open = text.ends_with(')') ? text.rfind(" (") : std::string_view::npos;
    if (open == std::string_view::npos || !isTiming(text.substr(open + 2, text.size() - open - 3)))
        return false;
    text = text.substr(0, open);
    return true;
}

bool holds(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

std::string_view before(std::string_view text, std::string_view end)
{
    return text.substr(0, text.find(end));
}

std::string_view withoutPosition(std::string_view location)
{
    for (int part = 0; part < 2; ++part) {
        const std::size_t colon = location.find_last_not_of(digits);
        if (colon != std::string_view::npos && location[colon] == ':')
            location = location.substr(0, colon);
    }
    skip(location, "file://");
    return location;
}

} // namespace vitrine::baseline
