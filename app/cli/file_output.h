// How sync and pull print their lists of paths.
#pragma once

#include "cli/output.h"
#include "core/text.h"
#include "protocol/file_types.h"

namespace vitrine::cli {

inline std::string countOfFiles(std::int64_t count)
{
    return concat(count, count == 1 ? " file" : " files");
}

inline void printPaths(std::string_view label, const PathList &paths)
{
    for (const std::string &path : paths.first)
        printLine(concat(label, ' ', oneLine(path, 500)));
    if (const std::int64_t more = paths.total - std::int64_t(paths.first.size()); more > 0)
        printLine(concat(label, " and ", more, " more"));
}

inline void tellSkipped(const SkipList &skipped)
{
    for (const SkippedPath &entry : skipped.first)
        tell(concat("Skipped ", entry.path, ": ", entry.reason, "."));
    if (const std::int64_t more = skipped.total - std::int64_t(skipped.first.size()); more > 0)
        tell(concat("Skipped ", more, " more."));
}

} // namespace vitrine::cli
