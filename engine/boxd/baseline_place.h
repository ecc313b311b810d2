// Finds the earlier tree that sandbox_sync put beside a synced folder.
#pragma once

#include "core/result.h"

namespace vitrine::boxd {

struct BaselinePlace
{
    std::string dest; // the synced folder that the command runs in or below
    std::string cwd;  // the same place in the earlier tree
};

// The outermost folder around `cwd` that has <folder>-baseline beside it: a project may hold such a pair of its own.
Result<BaselinePlace> findBaselinePlace(const std::string &cwd);

} // namespace vitrine::boxd
