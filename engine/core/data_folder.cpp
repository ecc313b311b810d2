#include "core/data_folder.h"

#include "core/files.h"
#include "core/process.h"
#include "core/text.h"

#include <sys/stat.h>

namespace vitrine {
namespace {

// An engine deletes what it does not know from these folders, so it must not take over ones that are somebody's.
Result<void> requireNothingToLose(const DataFolder &folder)
{
    for (const std::string &own :
         {folder.boxes(), folder.snapshots(), folder.media(), folder.outputs(), folder.recordings()}) {
        if (exists(folder.database()) || listFolder(own).valueOr({}).empty() || exists(folder.engineLock()))
            continue;
        return invalidArgument(concat(own, " holds files that are not Vitrine's, and an engine would delete them."),
                               "Point VITRINE_HOME at a new folder.");
    }
    return {};
}

} // namespace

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
    TRY(requireNothingToLose(*this));
    if ((status.st_mode & 0777U) != 0700)
        TRY(checked(chmod(m_path.c_str(), 0700), concat("make ", m_path, " private")));
    for (const std::string &folder : {parentOf(engineLock()), parentOf(engineLog()), boxes(), media(), outputs()})
        TRY(makeFolders(folder));
    return {};
}

} // namespace vitrine
