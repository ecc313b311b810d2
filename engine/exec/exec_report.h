// Turns what the box says about a command into the result that the caller gets.
#pragma once

#include "protocol/boxd_messages.h"

namespace vitrine {

// How it ended, without its output.
ExecResult reportEnd(const boxd::JobEnd &job);
// Without outputUrl, which the caller adds if `truncated` is set.
Result<ExecResult> reportOn(const std::string &execId, const boxd::JobResult &job, int tailBytes);

} // namespace vitrine
