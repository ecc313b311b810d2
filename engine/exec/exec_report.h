// Turns what the box says about a command into the result that the caller gets.
#pragma once

#include "protocol/boxd_messages.h"

namespace vitrine {

constexpr const char *diskFullHint = "It was stopped for writing while the box was over its disk limit (diskMb) or the "
                                     "host's disk was nearly full. Nothing was deleted; delete some files to carry on.";

// How it ended, without its output.
ExecResult reportEnd(const boxd::JobEnd &job);
// Without outputUrl, which the caller adds if `truncated` is set.
Result<ExecResult> reportOn(const std::string &execId, const boxd::JobResult &job, int tailBytes);

} // namespace vitrine
