// The lines NAME=value of a file such as /work/.sbx/env.
#pragma once

#include "core/fields.h"

namespace vitrine {

// With or without `export` and quotes. `firstBadLine` gets the number of the first line that is neither blank, a
// comment nor a whole setting, or stays as it is.
StringMap parseSettings(std::string_view text, int *firstBadLine = nullptr);
// Lines that both a shell and parseSettings() read back as these values.
std::string formatSettings(const StringMap &settings);

} // namespace vitrine
