#include "boxd/box_environment.h"

#include "boxd/plain_file.h"
#include "core/text.h"

#include <sys/stat.h>

namespace vitrine::boxd {
namespace {

constexpr const char *settingsPath = "/work/.sbx/env";

// Takes a value off the front of `text`, as a shell would read it: quoted parts may span lines.
std::string takeValue(std::string_view &text)
{
    std::string value;
    std::size_t quotedUpTo = 0;
    for (char quote = 0; !text.empty() && (quote != 0 || text[0] != '\n'); text.remove_prefix(1)) {
        if (text[0] == quote || (quote == 0 && (text[0] == '\'' || text[0] == '"') && value.size() == quotedUpTo)) {
            quote = quote == 0 ? text[0] : '\0';
            quotedUpTo = value.size();
            continue;
        }
        const bool escapes = text[0] == '\\' && text.size() > 1 && quote != '\''
                             && std::string_view("\"'\\$`").find(text[1]) != std::string_view::npos;
        text.remove_prefix(escapes ? 1 : 0);
        value += text[0];
        if (escapes && quote == 0)
            quotedUpTo = value.size();
    }
    const std::size_t end = std::min(value.find(" #", quotedUpTo), value.size());
    return value.substr(0, quotedUpTo).append(trimmed(std::string_view(value).substr(quotedUpTo, end - quotedUpTo)));
}

} // namespace

void unsetVariable(std::vector<std::string> &variables, std::string_view name)
{
    std::erase_if(variables,
                  [prefix = concat(name, '=')](const std::string &entry) { return entry.starts_with(prefix); });
}

void setVariable(std::vector<std::string> &variables, std::string_view name, std::string_view value)
{
    unsetVariable(variables, name);
    variables.push_back(concat(name, '=', value));
}

StringMap parseSettings(std::string_view text)
{
    StringMap settings;
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (std::size_t end = 0; (end = text.find_first_of("=\n")) != std::string_view::npos;) {
        std::string_view name = trimmed(text.substr(0, end));
        if (text[end] == '\n' || name.starts_with('#')) {
            text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
            continue;
        }
        name = trimmed(name.substr(name.starts_with("export ") ? 7 : 0));
        text.remove_prefix(std::min(text.find_first_not_of(" \t", end + 1), text.size()));
        settings.emplace_back(name, takeValue(text));
    }
    return settings;
}

void BoxEnvironment::giveSecrets(const StringMap &secrets)
{
    for (const auto &[name, value] : secrets) {
        setVariable(m_variables, name, value);
        m_masks.add(value);
    }
}

void BoxEnvironment::noticeSettings()
{
    struct stat status = {};
    if (stat(settingsPath, &status) < 0)
        return;
    const std::string version =
        concat(status.st_ino, ' ', status.st_size, ' ', status.st_ctim.tv_sec, ' ', status.st_ctim.tv_nsec);
    if (std::exchange(m_settingsVersion, version) == version)
        return;
    for (const auto &[name, value] : parseSettings(readPlainFile(settingsPath, 1 << 20))) {
        if (!isVisibleSetting(name))
            m_masks.add(value);
    }
}

} // namespace vitrine::boxd
