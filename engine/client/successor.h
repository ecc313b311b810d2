// Waiting for the engine that takes over from one that has gone.
#pragma once

#include "core/result.h"

namespace vitrine {

// Whether one answers within a few seconds. A client that started its own at once would take the data folder from the
// service or the app that is restarting. The wait ends early, with an error, when `interrupt` becomes readable.
Result<bool> awaitSuccessor(int interrupt = -1);

} // namespace vitrine
