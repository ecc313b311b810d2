// Receives an archive from a client into a file without a name, which therefore cannot be left behind.
#pragma once

#include "core/streams.h"
#include "core/unique_fd.h"

#include <memory>

namespace vitrine {

class ImageShelf;
class Workers;

struct Upload
{
    std::shared_ptr<ByteSource> body;
    std::int64_t announcedBytes = 0;
};

struct ReceivedArchive
{
    UniqueFd file; // open for reading only
    std::string digest;
};

// It is bounded by maxImageMb and by the room on the store's disk.
void receiveArchive(ImageShelf &shelf, Workers &workers, const Upload &upload, const Done<ReceivedArchive> &done);

} // namespace vitrine
