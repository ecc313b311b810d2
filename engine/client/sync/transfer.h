// sandbox_sync and sandbox_pull. They touch the caller's disk, so they run in the caller's process.
#pragma once

#include "client/client.h"
#include "client/sync/local_paths.h"
#include "protocol/file_types.h"

namespace vitrine {

Result<SyncResult> syncToBox(Client &client, const SyncRequest &request, const LocalPaths &bounds);
Result<PullResult> pullFromBox(Client &client, const PullRequest &request, const LocalPaths &bounds);
// `progress` hears how many bytes have arrived, and about how many will.
using PullProgress = std::function<void(std::int64_t arrived, std::int64_t expected)>;
Result<PullResult> pullWithProgress(Client &client, const PullRequest &request, const LocalPaths &bounds,
                                    const PullProgress &progress);

} // namespace vitrine
