// What can be said about a list of actions without a screen.
#pragma once

#include "protocol/input_types.h"

namespace vitrine {

// Their shape and their amount. Coordinates and keys are for the screen to check.
Result<void> checkActions(const std::vector<InputAction> &actions);
// For the step. Text may be a password, so only its length shows; of the person's own keys, nothing does.
std::string summaryOf(const std::vector<InputAction> &actions, Actor actor);

} // namespace vitrine
