// Text from a file as people save it.
#pragma once

#include "core/result.h"

namespace vitrine {

// As UTF-8 with LF, without a byte order mark or the line ending and blank lines that an editor or echo adds.
Result<std::string> textAsMeant(std::string text);

} // namespace vitrine
