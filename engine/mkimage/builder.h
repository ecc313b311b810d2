// The whole of one build: take the lock, sweep, bootstrap a new version, publish it.
#pragma once

#include "images/build_order.h"

namespace vitrine {

// Changes the namespaces and the signal handling of this process, which must have one thread.
Result<void> buildImage(const BuildOrder &order);
// From now on this process gets SIGTERM when its engine ends. Entering the id space undoes that.
Result<void> endWithEngine();

} // namespace vitrine
