#include "layers/reserve.h"

#include <algorithm>

namespace vitrine {

std::int64_t diskReserve(const Settings &settings, std::int64_t totalBytes)
{
    const std::int64_t bytes = std::int64_t{settings.minFreeDiskMb} << 20;
    // The default would leave nothing of a small disk. A figure that the person chose holds as it is.
    return settings.minFreeDiskMb == Settings().minFreeDiskMb ? std::min(bytes, totalBytes / 10) : bytes;
}

} // namespace vitrine
