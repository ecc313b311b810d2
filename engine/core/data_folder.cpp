#include "core/data_folder.h"

#include "core/files.h"
#include "core/process.h"
#include "core/text.h"

#include <sys/stat.h>

namespace vitrine {

Result<DataFolder> DataFolder::fromEnvironment()
{
    std::string path = environmentValue("VITRINE_HOME");
    if (path.empty()) {
        const std::string data = environmentValue("XDG_DATA_HOME");
        const std::string home = environmentValue("HOME");
        if (!data.starts_with('/') && home.empty())
            return invalidArgument("There is no place for the data folder: HOME is not set.", "Set VITRINE_HOME.");
        path = data.starts_with('/') ? data + "/vitrine" : home + "/.local/share/vitrine";
    }
    return DataFolder(path, environmentValue("VITRINE_IMAGES"));
}

DataFolder::DataFolder(const std::string &path, const std::string &images)
    : m_path(absolutePath(path))
    , m_images(images.empty() ? m_path + "/images" : absolutePath(images))
{}

Result<void> DataFolder::create() const
{
    TRY(makeFolders(m_path));
    struct stat status = {};
    TRY(checked(stat(m_path.c_str(), &status), concat("use the data folder ", m_path)));
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid()) {
        return Error{ErrorCode::Forbidden, concat(m_path, " is not a folder that belongs to this user."),
                     "Point VITRINE_HOME at a folder of your own."};
    }
    if ((status.st_mode & 0777U) != 0700)
        TRY(checked(chmod(m_path.c_str(), 0700), concat("make ", m_path, " private")));
    for (const std::string &folder : {parentOf(engineLock()), parentOf(engineLog()), boxes(), media(), outputs()})
        TRY(makeFolders(folder));
    return {};
}

} // namespace vitrine
