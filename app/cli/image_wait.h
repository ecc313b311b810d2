// Waiting for an image to be built, with its progress on standard error.
#pragma once

#include "client/client.h"
#include "protocol/image_types.h"

namespace vitrine::cli {

// Returns when the image is ready, or with the reason why its build failed.
Result<ImageInfo> awaitImage(Client &client, const std::string &name);
// For a start that was refused with ImageNotReady. An empty `name` stands for the engine's default image.
Result<void> awaitImageFor(Client &client, const std::string &name, const Error &refusal);

} // namespace vitrine::cli
