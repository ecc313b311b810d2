// Blocking file helpers whose errors name the file. Every descriptor is close-on-exec.
#pragma once

#include "core/unique_fd.h"

#include <fcntl.h>

namespace vitrine {

Result<UniqueFd> openFile(const std::string &path, int flags, mode_t mode = 0600, int dirFd = AT_FDCWD);
Result<UniqueFd> duplicate(int fd);

struct Pipe
{
    UniqueFd read;
    UniqueFd write;
};
Result<Pipe> makePipe(int flags = 0);
void setNonBlocking(int fd);

constexpr std::size_t defaultReadLimit = 64 << 20;
Result<std::string> readAll(int fd, std::size_t maxBytes = defaultReadLimit);
Result<std::string> readFile(const std::string &path, int dirFd = AT_FDCWD);
Result<void> writeAll(int fd, std::string_view bytes);
// Writes into a file that exists, such as one of the kernel's.
Result<void> writeExisting(const std::string &path, std::string_view bytes, int dirFd = AT_FDCWD);
// A reader sees the old content or the new, never a part.
Result<void> writeAtomically(const std::string &path, std::string_view bytes, mode_t mode = 0600);

bool exists(const std::string &path);
// Makes missing parents too. A folder that exists is left as it is.
Result<void> makeFolders(const std::string &path, mode_t mode = 0700);
// Without "." and "..".
Result<std::vector<std::string>> listFolder(const std::string &path, int dirFd = AT_FDCWD);
// Follows no link, and copes with any depth. A path that is already gone is no error.
Result<void> removeTree(const std::string &path, int dirFd = AT_FDCWD);

std::string parentOf(std::string_view path);
std::string absolutePath(const std::string &path);
// A short name for what `fd` refers to, whatever the length and spelling of its real path.
std::string pathOfFd(int fd);

} // namespace vitrine
