// The words in which list and status describe a box.
#pragma once

#include "cli/output.h"
#include "core/text.h"
#include "protocol/box_types.h"

namespace vitrine::cli {

inline std::string stateOf(const BoxSummary &box)
{
    if (isAlive(box.status) && box.controlledBy == Actor::Human)
        return "taken over";
    if (box.takeoverRequest)
        return "needs you";
    if (!box.diskProblem.empty())
        return "disk full";
    return isAlive(box.status) && box.review ? "in review" : std::string(nameOf(box.status));
}

inline std::string ago(Timestamp time)
{
    return formatAge((Clock().now() - time) / 1s) + " ago";
}

} // namespace vitrine::cli
