// Reads a secret's value from a file, a pipe or the terminal.
#pragma once

#include "core/result.h"

namespace vitrine::cli {

// From the file `path`, or from standard input if that is empty or "-". A terminal is asked without echo.
// A byte order mark and the line endings at the end are dropped, and CRLF becomes LF, unless `exact`.
Result<std::string> readSecretValue(const std::string &name, const std::string &path, bool exact);
// A whole file, or standard input for "-", that holds several values.
Result<std::string> readSecretText(const std::string &path);

} // namespace vitrine::cli
