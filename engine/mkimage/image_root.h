// The root of an image that is being unpacked. A link in it is followed as a box would follow it, so none leads out.
#pragma once

#include "core/unique_fd.h"

#include <sys/types.h>

namespace vitrine {

class ImageRoot
{
public:
    static Result<ImageRoot> at(const std::string &path);

    // Paths start at the root, with or without a slash.
    Result<UniqueFd> open(const std::string &path, int flags) const;
    bool has(const std::string &path) const;
    // Makes those that are missing, for root.
    Result<UniqueFd> makeFolders(const std::string &path, mode_t mode = 0755) const;

private:
    Result<UniqueFd> makeFolders(const std::string &path, mode_t mode, int &linksLeft) const;

    UniqueFd m_top;
};

// Adds what a box expects and a bare image lacks: root's account and home, /bin/sh beside a BusyBox, and a profile that
// keeps the image's PATH. What cannot be added is left as it is.
void furnish(const ImageRoot &root);

} // namespace vitrine
