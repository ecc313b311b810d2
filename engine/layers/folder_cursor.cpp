#include "layers/folder_cursor.h"

#include "core/files.h"

#include <sys/stat.h>

namespace vitrine {
namespace {

constexpr std::size_t keptOpen = 48;

ino_t inodeOf(int fd)
{
    struct stat status = {};
    return fstat(fd, &status) == 0 ? status.st_ino : 0;
}

} // namespace

Result<FolderCursor> FolderCursor::open(const std::string &top)
{
    FolderCursor cursor;
    cursor.m_folders.push_back({TRY(openFile(top, O_RDONLY | O_DIRECTORY))});
    return cursor;
}

Result<void> FolderCursor::enter(const std::string &name)
{
    UniqueFd inner =
        TRY(checkedFd(openat(fd(), name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC), "open a folder"));
    m_folders.push_back({std::move(inner)});
    if (m_folders.size() <= keptOpen)
        return {};
    if (Folder &far = m_folders[m_folders.size() - keptOpen - 1]; far.fd) {
        far.inode = inodeOf(far.fd.get());
        far.fd.reset();
    }
    return {};
}

Result<void> FolderCursor::leave()
{
    if (Folder &outer = m_folders[m_folders.size() - 2]; !outer.fd) {
        UniqueFd parent = TRY(openFile("..", O_RDONLY | O_DIRECTORY, 0, fd()));
        if (inodeOf(parent.get()) != outer.inode)
            return Error{ErrorCode::Conflict, "A folder was moved while it was being read.", "Try again."};
        outer.fd = std::move(parent);
    }
    m_folders.pop_back();
    return {};
}

} // namespace vitrine
