// Keeps what comes out of a box as a file of the engine's, which outlives the box.
#pragma once

#include "core/streams.h"

#include <memory>

namespace vitrine {

class Workers;

struct StoredCopy
{
    std::string name;
    std::int64_t bytes = 0;
    bool isPicture = false;
    std::string picture; // the whole of one that is small enough for a model
};

// In `folder`, under a new name whose ending says what it is. Nothing is left if the source fails, or if
// `requireRoom`, which is given the size of each piece, does.
void storeCopy(Workers &workers, const std::string &folder, std::shared_ptr<ByteSource> source, bool isArchive,
               Done<StoredCopy> done, std::function<Result<void>(std::int64_t)> requireRoom = {});

} // namespace vitrine
