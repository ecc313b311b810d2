// Slow work in a process of its own, since the keeper has one thread.
#pragma once

#include "core/event_loop.h"
#include "core/process.h"

namespace vitrine::keeper {

// `done` learns whether `work` succeeded. Ending the registration first kills the process.
Result<Registration> startChore(EventLoop &loop, const std::function<Result<void>()> &work,
                                std::function<void(bool)> done);

} // namespace vitrine::keeper
