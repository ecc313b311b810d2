// Pushes an archive or a recipe from this machine's disk to an engine, which never opens a path itself. Both block
// until the engine has it all, and return the image as it is then: ready, or being built.
#pragma once

#include "client/client.h"
#include "protocol/image_types.h"

namespace vitrine {

// `path` is a file, the folder of an OCI layout, or "-" for standard input. `progress` gets the bytes sent so far.
Result<ImageInfo> sendArchive(Client &client, const std::string &path, ImportImageRequest request,
                              const std::function<void(std::int64_t)> &progress = {});
// `path` is the recipe's folder or its recipe.json. An empty `name` stands for the folder's.
Result<ImageInfo> sendRecipe(Client &client, const std::string &path, const std::string &name, bool force);

} // namespace vitrine
