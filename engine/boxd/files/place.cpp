#include "boxd/files/place.h"

#include "boxd/files/ledger.h"
#include "boxd/files/tasks.h"
#include "core/files.h"
#include "core/text.h"
#include "protocol/boxd_messages.h"

#include <array>
#include <cerrno>
#include <climits>
#include <linux/openat2.h>

namespace vitrine::boxd {
namespace {

constexpr std::string_view workAlias = "/workspace";
// Commands make these by the thousand, and often where no .gitignore names them.
constexpr std::string_view alwaysIgnored = "node_modules/\n__pycache__/\n";

Result<Place> resolve(const std::string &path)
{
    Result<UniqueFd> fd = openResolving(AT_FDCWD, path.c_str(), O_PATH, RESOLVE_NO_MAGICLINKS);
    if (!fd && fd.error().systemCode == ENOENT && path != "/")
        return Place{pathIn(TRY(resolve(parentOf(path))).path, lastNameOf(path))};
    Place place{{}, TRY(std::move(fd))};
    std::array<char, PATH_MAX> real{};
    const ssize_t size = readlink(pathOfFd(place.fd.get()).c_str(), real.data(), real.size());
    if (size < 0 || fstat(place.fd.get(), &place.status) < 0)
        return reasonOf(errno);
    place.path.assign(real.data(), size);
    if (isWithin(place.path, workAlias))
        place.path.replace(0, workAlias.size(), workFolder);
    return place;
}

bool isKernels(std::string_view path)
{
    return isWithin(path, "/proc") || isWithin(path, "/sys") || (isWithin(path, "/dev") && !isWithin(path, "/dev/shm"));
}

} // namespace

Result<Place> Place::ofAny(const std::string &named)
{
    Result<Place> place = resolve(named);
    if (isKernels(named) || (place && (isKernels(place->path) || place->path == "/"))) {
        return invalidArgument(concat(inQuotes(named), " is, or holds, a part of /proc, /sys or /dev."),
                               "Name an ordinary file or folder. A command can read the others.");
    }
    if (!place && place.error().systemCode == ELOOP)
        return invalidArgument(concat(inQuotes(named), " is a link that leads to no file."), "Name the file itself.");
    if (!place) {
        return invalidArgument(concat("Cannot reach ", inQuotes(named), " in the box: ", place.error().message, "."),
                               "Check the path.");
    }
    return place;
}

Result<Place> Place::ofExisting(const std::string &named)
{
    Place place = TRY(ofAny(named));
    if (!place.fd) {
        return Error{ErrorCode::NotFound, concat("There is no ", inQuotes(named), " in the box."),
                     "A relative path starts at /work. List the folder with a command."};
    }
    if (!place.isFolder() && !S_ISREG(place.status.st_mode))
        return invalidArgument(concat(inQuotes(named), " is neither a plain file nor a folder."), "Name one that is.");
    return place;
}

Found Place::found() const
{
    return {lastNameOf(path), AT_FDCWD, path.c_str(), status};
}

Result<void> Place::makeFolder()
{
    if (!fd) {
        TRY(makeFolders(path, 0755));
        *this = TRY(ofExisting(path));
    }
    return {};
}

Walk Place::walk(std::string_view exclude) const
{
    return {.exclude = IgnoreRules().with(exclude).with(path == workFolder ? concat('/', ownFolderName) : "")};
}

Walk Place::walkOfSources(Ledger &ledger, std::string_view exclude) const
{
    Walk sources = walk(exclude);
    sources.honoursIgnores = true;
    sources.globalIgnores = alwaysIgnored;
    sources.outerRules = IgnoreRules().with(alwaysIgnored);
    sources.isTracked = [&ledger, top = path](const Walk::Folder &, std::string_view inner) {
        return ledger.synced(pathIn(top, inner)) != nullptr;
    };
    return sources;
}

} // namespace vitrine::boxd
