// What images take of the disk, and removing those that nothing uses.
#pragma once

#include "images/image_store.h"

namespace vitrine {

ImageUsage measureImages(ImageStore &store);
// Fails with Conflict while a box of any engine, or a snapshot, uses a version. Cancels this engine's work on it.
void removeImage(ImageStore &store, const std::string &name, const Done<void> &done);
void pruneImages(ImageStore &store, const PruneImagesRequest &request, const Done<PrunedImages> &done);

} // namespace vitrine
