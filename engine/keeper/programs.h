// Sealed copies in memory of the programs that run as a sandbox's first process.
#pragma once

#include "core/unique_fd.h"

#include <map>

namespace vitrine::keeper {

// A sandbox's ids may run such a copy whatever the file's mode is, and nothing in a sandbox can alter it or learn the
// file's path from it.
class Programs
{
public:
    // The descriptor stays valid until the next call.
    Result<int> get(const std::string &path);

private:
    struct Copy
    {
        UniqueFd fd;
        std::string version; // of the file that it was made from
    };
    std::map<std::string, Copy> m_copies;
};

} // namespace vitrine::keeper
