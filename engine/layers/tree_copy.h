// Copies a tree, or merges the layers of an overlay into one. The source may be hostile: no link is followed, nothing
// but a plain file is opened, and any depth will do. Owners, modes, times, extended attributes, hard links, holes,
// sockets and pipes are kept. It blocks, and keeping owners takes a process in the id space.
#pragma once

#include "core/result.h"

#include <cstdint>

namespace vitrine {

struct CopyOptions
{
    // The sources are an overlay's layers, whose whiteouts and opaque folders hide what lies under them.
    bool areLayers = true;
    // The layers, topmost first, on which the copy will lie. Whiteouts and opaque marks are kept as far as they hide
    // something in these. With none, the copy is a plain tree.
    std::vector<std::string> beneath;
    // Files of all but the first source get another name instead of a copy, where that is possible.
    bool linksLowerFiles = false;
    std::vector<std::string> leaveOut; // paths from the top, such as "tmp/x"
    std::int64_t reserveBytes = 0;     // it fails rather than leave less of the disk free
};

struct CopiedTree
{
    std::int64_t bytes = 0; // see chargeFor()
    bool hasReflinks = false;
};

// `sources` are topmost first. `dest` is made if it is missing, and gets the first source's attributes. After a
// failure it holds a part of the copy.
Result<CopiedTree> copyTree(const std::vector<std::string> &sources, const std::string &dest,
                            const CopyOptions &options);

} // namespace vitrine
