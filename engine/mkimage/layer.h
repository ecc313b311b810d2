// Applies one tar archive to an image's root, by the rules of the OCI image specification. For a confined process only.
#pragma once

#include "mkimage/image_root.h"
#include "mkimage/tar_reader.h"

namespace vitrine {

struct LayerOptions
{
    // For a recipe: files/ goes over the root and the rest into recipeFolder. Everything belongs to root, and a folder
    // that exists, or a link to one, stays as it is.
    bool isRecipe = false;
    std::function<void()> advanced;
};

// Device nodes are left out, and an owner that a box does not have becomes nobody.
Result<void> applyLayer(TarReader &tar, const ImageRoot &root, const LayerOptions &options);

} // namespace vitrine
