// Breaks an agent's actions down into single movements, presses and pauses, which is also how they are checked.
#pragma once

#include "protocol/input_types.h"
#include "screend/image.h"
#include "screend/key_names.h"

namespace vitrine::screend {

struct Stroke
{
    enum Kind { Move, ButtonDown, ButtonUp, Keys, Wait };

    Kind kind = Wait;
    Millis pause{0}; // afterwards
    ScreenPoint to;
    int button = 0;
    std::vector<Keysym> keys;
    std::size_t action = 0; // which one it is a part of
};

Result<std::vector<Stroke>> strokesOf(const std::vector<InputAction> &actions, Size screen);

} // namespace vitrine::screend
