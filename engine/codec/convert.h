// Reads a picture or a video from standard input, which is a file.
#pragma once

#include "codec/stills.h"

namespace vitrine::codec {

Result<Outcome> convert(const Conversion &wanted);

} // namespace vitrine::codec
