// The files in an OCI or a Docker archive. They come in any order, so they are first copied out, under numbers: no name
// in the archive is ever used as a path. For a confined process only.
#pragma once

#include "core/unique_fd.h"
#include "mkimage/tar_reader.h"

#include <map>

namespace vitrine {

class ArchiveMembers
{
public:
    // Whether the archive is a root file system, as `docker export` writes one, rather than an image.
    static Result<bool> isPlainRoot(TarReader &tar);
    // With no `folder`, only the two lists are kept.
    static Result<ArchiveMembers> read(TarReader &tar, const std::string &folder,
                                       const std::function<void()> &advanced);

    Result<UniqueFd> open(const std::string &name) const;

    std::string ociIndex;   // index.json
    std::string dockerList; // manifest.json

private:
    Result<void> add(TarReader &tar, archive_entry *entry);

    std::string m_folder;
    std::map<std::string, std::size_t> m_numbers;
    std::map<std::string, std::string> m_links;
};

} // namespace vitrine
