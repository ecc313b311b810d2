// Reads a verb's arguments.
#pragma once

#include "cli/verb.h"

namespace vitrine::cli {

// Fills in the targets of `syntax`. Returns the verb's help if that was asked for instead, else nothing.
Result<std::optional<std::string>> parseArguments(const VerbEntry &verb, const Syntax &syntax,
                                                  const std::vector<std::string> &arguments);

} // namespace vitrine::cli
