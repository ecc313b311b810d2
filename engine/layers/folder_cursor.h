// A place in a tree that may be hostile: it follows no link, and needs few descriptors at any depth.
#pragma once

#include "core/unique_fd.h"

#include <sys/types.h>

namespace vitrine {

class FolderCursor
{
public:
    // Only `top` itself may lead through links.
    static Result<FolderCursor> open(const std::string &top);

    int fd() const { return m_folders.back().fd.get(); }
    Result<void> enter(const std::string &name);
    // Fails, and never leaves the tree, if a folder on the way has been moved meanwhile.
    Result<void> leave();

private:
    struct Folder
    {
        UniqueFd fd;
        ino_t inode = 0; // by which it is recognised once its descriptor has been closed
    };

    std::vector<Folder> m_folders;
};

} // namespace vitrine
