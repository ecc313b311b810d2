#include "boxd/baseline_place.h"

#include "core/text.h"

#include <array>
#include <climits>
#include <cstdlib>
#include <sys/stat.h>

namespace vitrine::boxd {
namespace {

bool isFolder(const std::string &path)
{
    struct stat status = {};
    return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

} // namespace

Result<BaselinePlace> findBaselinePlace(const std::string &cwd)
{
    std::array<char, PATH_MAX> resolved{};
    if (!realpath(cwd.c_str(), resolved.data()) || !isFolder(resolved.data()))
        return invalidArgument(concat(R"(There is no folder )", inQuotes(cwd), R"( for "cwd".)"), "Sync it first.");
    const std::string path = resolved.data();
    for (std::size_t end = 0; end < path.size();) {
        end = std::min(path.find('/', end + 1), path.size());
        const std::string dest = path.substr(0, end);
        if (!isFolder(dest + "-baseline"))
            continue;
        BaselinePlace place{dest, concat(dest, "-baseline", path.substr(end))};
        if (isFolder(place.cwd))
            return place;
        return invalidArgument(concat("The baseline has no folder ", inQuotes(place.cwd), "."),
                               R"(Give a "cwd" that both trees have, or run without "baseline".)");
    }
    return invalidArgument(
        concat(R"("baseline" needs a "cwd" inside a synced folder that has <dest>-baseline beside it, and )",
               inQuotes(path), " is not."),
        R"(Call sandbox_sync with baseline: "HEAD" (or another revision), and set "cwd" to its dest.)");
}

} // namespace vitrine::boxd
