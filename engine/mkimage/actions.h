// Carries out a BuildOrder. Except for a built-in image, the engine holds the lock, and removes what a failure leaves.
#pragma once

#include "images/build_order.h"

namespace vitrine {

Result<Json> carryOut(const BuildOrder &order);

} // namespace vitrine
