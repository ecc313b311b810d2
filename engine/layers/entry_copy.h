// Copies one entry of a folder: its content, with holes or as a reflink, and its attributes.
#pragma once

#include "core/result.h"

#include <cstdint>
#include <sys/stat.h>

namespace vitrine {

// Where an entry is. The name has no slash, and a link there is not followed.
struct EntryPlace
{
    int folder = -1;
    const char *name = ".";
};

class EntryCopier
{
public:
    // `willWrite` is told the size of each piece first, and may refuse it. In an overlay's layer, the attributes in
    // which the kernel keeps its own notes are left behind.
    EntryCopier(bool isFromLayers, std::function<Result<void>(std::int64_t)> willWrite);

    // Anything but a folder.
    Result<void> copy(EntryPlace from, const struct stat &status, EntryPlace to);
    // For an open file or folder, once nothing more will be written into it.
    Result<void> copyAttributes(int from, const struct stat &status, int to) const;

    bool hasReflinked() const { return m_hasReflinked; }

private:
    Result<void> copyFile(EntryPlace from, EntryPlace to);
    Result<void> copyData(int from, std::int64_t size, int to);

    bool m_isFromLayers;
    std::function<Result<void>(std::int64_t)> m_willWrite;
    bool m_triesReflinks = true;
    bool m_hasReflinked = false;
};

} // namespace vitrine
