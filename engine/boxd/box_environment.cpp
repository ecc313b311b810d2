#include "boxd/box_environment.h"

#include "boxd/plain_file.h"
#include "core/settings_lines.h"
#include "core/text.h"

#include <sys/stat.h>

namespace vitrine::boxd {
namespace {

constexpr const char *settingsPath = "/work/.sbx/env";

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

void BoxEnvironment::giveSecrets(const StringMap &secrets)
{
    for (const auto &[name, value] : secrets) {
        setVariable(name, value);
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
