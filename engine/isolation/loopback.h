// The only network interface of a new network namespace.
#pragma once

#include "core/result.h"

namespace vitrine {

Result<void> bringUpLoopback();

} // namespace vitrine
