// What vitrine-doctor tries, with the keeper's own code and plans. Each changes the calling process for good.
#pragma once

#include "core/result.h"

namespace vitrine::doctor {

Result<void> trySubordinateIds();
Result<void> trySandbox();
// Works in a scratch folder inside `folder`, which it removes.
Result<void> tryOverlay(const std::string &folder);
Result<void> tryNetwork();
Result<void> tryScreen();
// Gives those of "cpus", "memoryMb" and "pids" that a keeper started in this process's place could not enforce.
Result<std::vector<std::string>> tryLimits();

// The sandboxes of the trials above run vitrine-doctor with this argument, and it then calls workInsideSandbox().
constexpr const char *insideArgument = "inside";
Result<void> workInsideSandbox();

} // namespace vitrine::doctor
