// boxd's part in moving files: it starts a worker for each task, so that it never waits for a disk itself.
#pragma once

#include "protocol/channel.h"

namespace vitrine::boxd {

void serveFiles(Channel &engine);

// The worker is this program, executed afresh: it has none of boxd's memory, and no descriptor but its socket.
constexpr std::string_view fileWorkerName = "vitrine-files";
int runFileWorker();

} // namespace vitrine::boxd
