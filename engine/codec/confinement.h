// Leaves this process nothing but computing, and the descriptors that it was started with.
#pragma once

#include "core/result.h"

#include <cstdint>

namespace vitrine::codec {

// `maxFileBytes` bounds each file that it writes to.
Result<void> confine(std::int64_t maxFileBytes);

} // namespace vitrine::codec
