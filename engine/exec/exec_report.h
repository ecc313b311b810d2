// Turns what the box says about a command into the result that the caller gets.
#pragma once

#include "protocol/boxd_messages.h"

namespace vitrine {

// One stream's tail as text. `totalBytes` is the size of the whole stream.
struct ShownStream
{
    std::string text;
    bool isWhole = true;
    std::size_t keptBytes = 0;
};
ShownStream showStream(std::string_view tail, std::int64_t totalBytes, std::size_t maxBytes);

// Without outputUrl, which the caller adds if `truncated` is set.
Result<ExecResult> reportOn(const std::string &execId, const boxd::JobResult &job, int tailBytes);

} // namespace vitrine
