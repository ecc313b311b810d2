// Turns SIGINT and SIGTERM into a readable descriptor, whichever thread they arrive on.
#pragma once

#include "core/result.h"

namespace vitrine {

// Starts catching both. Each is caught once, so sending it again ends the process at once. The descriptor lasts as long
// as the process, and stays readable.
Result<int> catchStopSignals();
// An eventfd that counts SIGHUP.
Result<int> catchReloadSignal();

} // namespace vitrine
