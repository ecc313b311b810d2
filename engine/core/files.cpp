#include "core/files.h"

#include "core/ids.h"
#include "core/text.h"

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <dirent.h>
#include <memory>
#include <sys/stat.h>

namespace vitrine {
namespace {

constexpr int folderFlags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW;

// Unlinks everything in `folder` but its sub-folders that have content, whose names it returns.
Result<std::vector<std::string>> removeLeaves(int folder)
{
    std::vector<std::string> remaining;
    for (std::string &name : TRY(listFolder(".", folder))) {
        if (unlinkat(folder, name.c_str(), 0) == 0 || errno == ENOENT)
            continue;
        if (errno == EISDIR && unlinkat(folder, name.c_str(), AT_REMOVEDIR) == 0)
            continue;
        if (errno != ENOTEMPTY)
            return systemError(concat("remove ", inQuotes(name)));
        remaining.push_back(std::move(name));
    }
    return remaining;
}

} // namespace

Result<UniqueFd> openFile(const std::string &path, int flags, mode_t mode, int dirFd)
{
    const int fd = openat(dirFd, path.c_str(), flags | O_CLOEXEC, mode);
    if (fd < 0)
        return systemError(concat("open ", path));
    return UniqueFd(fd);
}

Result<UniqueFd> duplicate(int fd)
{
    return checkedFd(fcntl(fd, F_DUPFD_CLOEXEC, 0), "duplicate a descriptor");
}

Result<Pipe> makePipe(int flags)
{
    std::array<int, 2> ends{};
    TRY(checked(pipe2(ends.data(), flags | O_CLOEXEC), "create a pipe"));
    return Pipe{UniqueFd(ends[0]), UniqueFd(ends[1])};
}

void setNonBlocking(int fd)
{
    fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
}

Result<std::string> readAll(int fd, std::size_t maxBytes)
{
    std::string content;
    std::array<char, 16384> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (;;) {
        const ssize_t count = TEMP_FAILURE_RETRY(read(fd, block.data(), block.size()));
        TRY(checked(count, "read"));
        if (count == 0)
            return content;
        if (content.size() + count > maxBytes)
            return systemError("read", EFBIG);
        content.append(block.data(), count);
    }
}

Result<std::string> readFile(const std::string &path, int dirFd)
{
    const UniqueFd file = TRY(openFile(path, O_RDONLY, 0, dirFd));
    Result<std::string> content = readAll(file.get());
    if (!content)
        return systemError(concat("read ", path), content.error().systemCode);
    return content;
}

Result<void> writeAll(int fd, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t count = TEMP_FAILURE_RETRY(write(fd, bytes.data(), bytes.size()));
        TRY(checked(count, "write"));
        bytes.remove_prefix(count);
    }
    return {};
}

Result<void> writeExisting(const std::string &path, std::string_view bytes, int dirFd)
{
    const UniqueFd file = TRY(openFile(path, O_WRONLY, 0, dirFd));
    if (const Result<void> written = writeAll(file.get(), bytes); !written)
        return systemError(concat("write ", path), written.error().systemCode);
    return {};
}

Result<void> writeAtomically(const std::string &path, std::string_view bytes, mode_t mode)
{
    const std::string draft = concat(path, '.', newId("new"));
    const UniqueFd file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (file && writeAll(file.get(), bytes) && fdatasync(file.get()) == 0 && rename(draft.c_str(), path.c_str()) == 0)
        return {};
    const int code = errno;
    unlink(draft.c_str());
    return systemError(concat("write ", path), code);
}

bool exists(const std::string &path)
{
    return access(path.c_str(), F_OK) == 0;
}

Result<void> makeFolders(const std::string &path, mode_t mode)
{
    if (mkdir(path.c_str(), mode) == 0 || errno == EEXIST)
        return {};
    if (errno == ENOENT && parentOf(path) != path) {
        TRY(makeFolders(parentOf(path), mode));
        if (mkdir(path.c_str(), mode) == 0 || errno == EEXIST)
            return {};
    }
    return systemError(concat("create the folder ", path));
}

Result<std::vector<std::string>> listFolder(const std::string &path, int dirFd)
{
    UniqueFd fd = TRY(openFile(path, O_RDONLY | O_DIRECTORY, 0, dirFd));
    const auto closeFolder = [](DIR *opened) { closedir(opened); };
    const std::unique_ptr<DIR, decltype(closeFolder)> folder(fdopendir(fd.get()));
    if (!folder)
        return systemError(concat("list ", path));
    fd.release();
    std::vector<std::string> names;
    while (const dirent *entry = readdir(folder.get())) {
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..")
            names.emplace_back(name);
    }
    return names;
}

Result<void> removeTree(const std::string &path, int dirFd)
{
    if (unlinkat(dirFd, path.c_str(), 0) == 0 || errno == ENOENT)
        return {};
    const UniqueFd top = TRY(openFile(path, folderFlags, 0, dirFd));
    // Each deeper folder is moved up to the top and emptied from there. That needs neither recursion nor "..", so a
    // tree of any depth costs two descriptors and nothing in it can lead the walk outside.
    for (auto pending = TRY(removeLeaves(top.get())); !pending.empty(); pending = TRY(removeLeaves(top.get()))) {
        for (const std::string &name : pending) {
            const UniqueFd folder = TRY(openFile(name, folderFlags, 0, top.get()));
            for (const std::string &inner : TRY(removeLeaves(folder.get()))) {
                TRY(checked(renameat(folder.get(), inner.c_str(), top.get(), newId("gone").c_str()),
                            concat("empty ", path)));
            }
        }
    }
    return checked(unlinkat(dirFd, path.c_str(), AT_REMOVEDIR), concat("remove ", path));
}

std::string parentOf(std::string_view path)
{
    while (path.size() > 1 && path.ends_with('/'))
        path.remove_suffix(1);
    const std::size_t slash = path.rfind('/');
    if (slash == std::string_view::npos)
        return ".";
    return std::string(path.substr(0, slash == 0 ? 1 : slash));
}

std::string absolutePath(const std::string &path)
{
    std::array<char, PATH_MAX> current{};
    if (path.starts_with('/') || !getcwd(current.data(), current.size()))
        return path;
    return concat(current.data(), '/', path);
}

std::string pathOfFd(int fd)
{
    return concat("/proc/self/fd/", fd);
}

} // namespace vitrine
