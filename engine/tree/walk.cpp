#include "tree/walk.h"

#include "core/files.h"
#include "core/text.h"

#include <algorithm>
#include <cerrno>
#include <climits>

namespace vitrine {
namespace {

// Each level holds a descriptor.
constexpr int maxDepth = 256;
constexpr std::size_t maxIgnoreFileBytes = 4 << 20;

Result<void> walkFolder(const Walk &walk, int fd, Walk::Folder folder, int depth);

void takeUpRules(const Walk &walk, int fd, const std::vector<std::string> &names, Walk::Folder &folder)
{
    if (!folder.prefix.empty() && std::binary_search(names.begin(), names.end(), ".git")) {
        folder.repository = folder.prefix;
        folder.isIgnored = false;
        folder.rules = IgnoreRules()
                           .with(walk.globalIgnores, folder.prefix)
                           .with(readIgnoreFile(fd, ".git/info/exclude"), folder.prefix);
    }
    if (std::binary_search(names.begin(), names.end(), ".gitignore"))
        folder.rules = folder.rules.with(readIgnoreFile(fd, ".gitignore"), folder.prefix);
}

Result<void> walkName(const Walk &walk, const Walk::Folder &folder, Found &found, int depth)
{
    if (fstatat(found.folder, found.name, &found.status, AT_SYMLINK_NOFOLLOW) < 0)
        return errno == ENOENT ? Result<void>() : walk.skip(found.path, reasonOf(errno).message);
    const bool isFolder = found.kind() == EntryKind::Folder;
    if (walk.exclude.ignores(found.path, isFolder))
        return {};
    const bool isIgnored = walk.honoursIgnores && (folder.isIgnored || folder.rules.ignores(found.path, isFolder));
    if (isIgnored && !TRY(walk.isTracked(folder, found.path)))
        return {};
    if (found.path.size() >= PATH_MAX || depth > maxDepth)
        return walk.skip(found.path, "It lies too deep in the tree");
    if (!TRY(walk.visit(found)) || !isFolder)
        return {};
    const Result<UniqueFd> inner = openWithoutLinks(found.folder, found.name, O_RDONLY | O_DIRECTORY);
    if (!inner)
        return walk.skip(found.path, inner.error().message);
    return walkFolder(walk, inner->get(), {concat(found.path, '/'), folder.repository, folder.rules, isIgnored},
                      depth + 1);
}

Result<void> walkFolder(const Walk &walk, int fd, Walk::Folder folder, int depth)
{
    Result<std::vector<std::string>> names = listFolder(".", fd);
    if (!names) {
        const Error reason = reasonOf(names.error().systemCode);
        if (depth == 0)
            return invalidArgument(concat("The folder cannot be read: ", reason.message, "."),
                                   "Check its permissions.");
        return walk.skip(std::string_view(folder.prefix).substr(0, folder.prefix.size() - 1), reason.message);
    }
    std::sort(names->begin(), names->end());
    if (walk.honoursIgnores)
        takeUpRules(walk, fd, *names, folder);
    if (walk.enter)
        walk.enter(folder);
    std::string path;
    for (const std::string &name : *names) {
        if (name == ".git" && !walk.seesGitFolders)
            continue;
        Found found{path.assign(folder.prefix).append(name), fd, name.c_str()};
        TRY(walkName(walk, folder, found, depth));
    }
    return {};
}

} // namespace

Result<void> Walk::run(int top) const
{
    return walkFolder(*this, top, {.rules = outerRules}, 0);
}

std::string readIgnoreFile(int folder, const char *path)
{
    FileStatus status = {};
    const Result<UniqueFd> file = openPlainFile(folder, path, status);
    return file ? readAll(file->get(), maxIgnoreFileBytes).valueOr({}) : std::string();
}

} // namespace vitrine
