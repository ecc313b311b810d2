// From an image's files to its root. For a confined process only, which has that root at /rootfs, a folder for what it
// is made from at /incoming, and an archive at BuildOrder::archiveFd.
#pragma once

#include "images/build_order.h"
#include "mkimage/confinement.h"

namespace vitrine {

constexpr const char *confinedRoot = "/rootfs";
constexpr const char *confinedIncoming = "/incoming";

// Both give the image's environment.
Result<StringMap> unpackDownload(const BuildOrder &order, const Progress &progress);
Result<StringMap> unpackArchive(const BuildOrder &order, const Progress &progress);

// These need neither folder. The first gives an empty name for an image that has none.
Result<std::string> nameInArchive(const BuildOrder &order);
// Over this process's own root. Gives the command that runs its script, if it has one.
Result<std::vector<std::string>> unpackRecipe(const BuildOrder &order);

} // namespace vitrine
