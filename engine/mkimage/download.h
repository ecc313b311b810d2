// Fetches this machine's platform of an image from a registry, unless the store has that very image.
#pragma once

#include "images/build_order.h"

namespace vitrine {

// BuildAction::Download. It runs outside the id space, so that skopeo is the user.
Result<Json> downloadImage(const BuildOrder &order, const ImageFolder &folder);

} // namespace vitrine
