// The log of a long-running program: one line per event, on standard error.
#pragma once

#include "core/result.h"

namespace vitrine {

// The message is reduced to one printable line, so text from a box or an agent cannot forge an entry.
void logLine(std::string_view message);

// For a failure that has no caller to be told.
template<class T>
void logFailure(const Result<T> &result)
{
    if (!result)
        logLine(result.error().message);
}

} // namespace vitrine
