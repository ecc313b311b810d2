#include "keeper/erase.h"

#include "core/files.h"
#include "core/text.h"
#include "isolation/id_space.h"

#include <algorithm>

namespace vitrine::keeper {

Result<void> eraseDataFolder(const DataFolder &folder)
{
    // Without subordinate ids, no box ever made a file there.
    if (const Result<SubordinateIds> ids = subordinateIds())
        (void)enterIdSpace(*ids);
    const std::vector<std::string> files{
        folder.endpointFile(), folder.agentTokenFile(), folder.personTokenFile(), folder.signingKeyFile(),
        folder.settingsFile(), folder.secretsFile(),    folder.database(),        folder.path() + "/environments.json"};
    const std::vector<std::string> folders{folder.boxes(),     folder.snapshots(), DataFolder(folder.path()).images(),
                                           folder.media(),     folder.outputs(),   parentOf(folder.engineLog()),
                                           folder.recordings()};
    for (const std::string &name : TRY(listFolder(folder.path()))) {
        const std::string path = concat(folder.path(), '/', name);
        // A file's drafts, and SQLite's logs, have its name and a suffix.
        const auto isIt = [&path](const std::string &file) { return path.starts_with(file); };
        if (std::ranges::any_of(files, isIt) || std::ranges::find(folders, path) != folders.end())
            TRY(removeTree(path));
    }
    // Last, since it marks the folder as Vitrine's for another try.
    TRY(removeTree(parentOf(folder.engineLock())));
    rmdir(folder.path().c_str());
    return {};
}

} // namespace vitrine::keeper
