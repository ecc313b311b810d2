#include "tree/ignore_rules.h"

#include "core/text.h"

#include <fnmatch.h>

namespace vitrine {
namespace {

// One part of a pattern, between slashes.
class Glob
{
public:
    explicit Glob(std::string_view text)
        : m_text(text)
        , m_lastSpecial(text.find_last_of("*?[]\\"))
    {}

    bool spansFolders() const { return m_text.size() > 1 && m_text.find_first_not_of('*') == std::string::npos; }

    // Nearly every pattern is a name or "*.ending", and nearly every name is told apart by its ending.
    bool matches(std::string_view name) const
    {
        if (m_lastSpecial == std::string::npos)
            return name == m_text;
        if (!name.ends_with(std::string_view(m_text).substr(m_lastSpecial + 1)))
            return false;
        return (m_lastSpecial == 0 && m_text[0] == '*') || fnmatch(m_text.c_str(), std::string(name).c_str(), 0) == 0;
    }

private:
    std::string m_text;
    std::size_t m_lastSpecial;
};

struct Pattern
{
    std::vector<Glob> parts;
    bool isAnchored = false;
    bool isNegated = false;
    bool needsFolder = false;

    // Only the latest "**" is ever widened, which is enough, and keeps the cost quadratic.
    bool matches(const std::vector<std::string_view> &names) const
    {
        std::size_t part = 0;
        std::optional<std::pair<std::size_t, std::size_t>> retry;
        for (std::size_t name = 0; name < names.size();) {
            if (part < parts.size() && parts[part].spansFolders()) {
                retry = {++part, name};
            } else if (part < parts.size() && parts[part].matches(names[name])) {
                ++part;
                ++name;
            } else if (retry) {
                part = retry->first;
                name = ++retry->second;
            } else {
                return false;
            }
        }
        return part == parts.size();
    }
};

std::optional<Pattern> parse(std::string_view line)
{
    if (line.ends_with('\r'))
        line.remove_suffix(1);
    while (line.ends_with(' ') && !line.ends_with("\\ "))
        line.remove_suffix(1);
    if (line.starts_with('#'))
        return std::nullopt;
    Pattern pattern{.isNegated = line.starts_with('!'), .needsFolder = line.ends_with('/')};
    line.remove_prefix(pattern.isNegated ? 1 : 0);
    line.remove_suffix(pattern.needsFolder ? 1 : 0);
    pattern.isAnchored = line.find('/') != std::string_view::npos;
    for (const std::string_view part : split(line, '/'))
        pattern.parts.emplace_back(part);
    if (pattern.parts.empty())
        return std::nullopt;
    // "a/**" is everything in a, but not a.
    if (pattern.isAnchored && pattern.parts.back().spansFolders())
        pattern.parts.emplace_back("*");
    return pattern;
}

} // namespace

struct IgnoreRules::Level
{
    std::shared_ptr<const Level> outer;
    std::size_t folderBytes = 0;
    std::string lead;
    std::vector<Pattern> patterns;
};

IgnoreRules IgnoreRules::with(std::string_view text, std::string_view folder, std::string_view lead) const
{
    Level level{m_innermost, folder.size(), std::string(lead)};
    for (const std::string_view line : split(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0), '\n')) {
        if (std::optional<Pattern> pattern = parse(line))
            level.patterns.push_back(std::move(*pattern));
    }
    IgnoreRules rules = *this;
    if (!level.patterns.empty())
        rules.m_innermost = std::make_shared<Level>(std::move(level));
    return rules;
}

bool IgnoreRules::ignores(std::string_view path, bool isFolder) const
{
    const std::string_view name = path.substr(path.rfind('/') + 1);
    for (const Level *level = m_innermost.get(); level; level = level->outer.get()) {
        std::string whole;
        std::vector<std::string_view> names;
        for (auto pattern = level->patterns.rbegin(); pattern != level->patterns.rend(); ++pattern) {
            if ((pattern->needsFolder && !isFolder) || !pattern->parts.back().matches(name))
                continue;
            if (pattern->isAnchored && names.empty()) {
                whole = concat(level->lead, path.substr(level->folderBytes));
                names = split(whole, '/');
            }
            if (!pattern->isAnchored || pattern->matches(names))
                return !pattern->isNegated;
        }
    }
    return false;
}

bool IgnoreRules::ignoresAnyOf(std::string_view path, bool isFolder, std::size_t known) const
{
    for (std::size_t end = path.find('/', known); end != std::string_view::npos; end = path.find('/', end + 1)) {
        if (ignores(path.substr(0, end), true))
            return true;
    }
    return ignores(path, isFolder);
}

} // namespace vitrine
