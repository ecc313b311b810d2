// Images that were made elsewhere: pulled from a registry, or imported from an archive. Both return once the work has
// begun, and the store's `changed` tells the rest.
#pragma once

#include "images/archive_upload.h"
#include "images/image_store.h"

namespace vitrine {

Result<ImageInfo> pullImage(ImageStore &store, const PullImageRequest &request);
void importImage(ImageStore &store, Workers &workers, const ImportImageRequest &request, const Upload &upload,
                 const Done<ImageInfo> &done);

// imageName(), for an image that is about to be made.
Result<std::string> nameForNewImage(std::string_view text);

} // namespace vitrine
