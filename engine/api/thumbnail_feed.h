// The stream of GET /v1/thumbnails: what some boxes show, sent when it changes and as fast as it is read.
#pragma once

#include "core/streams.h"

#include <memory>
#include <vector>

namespace vitrine {

struct Services;

// It wakes no box, starts no screen and is no use of a box.
std::shared_ptr<ByteSource> followThumbnails(Services &services, const std::vector<std::string> &boxIds, int side);

} // namespace vitrine
