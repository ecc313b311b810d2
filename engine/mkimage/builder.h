// The whole of one build: take the lock, sweep, bootstrap a new version, publish it.
#pragma once

#include "images/image_build.h"

namespace vitrine {

// Changes the namespaces and the signal handling of this process, which must have one thread.
Result<void> buildImage(const BuildOrder &order);

} // namespace vitrine
