// Writes PNG through libdeflate, which is several times quicker than libpng's zlib.
#pragma once

#include "core/result.h"
#include "screend/image.h"

namespace vitrine::screend {

Result<std::string> encodePng(const Image &image);

} // namespace vitrine::screend
