// Makes a video of the patches that a screen sends. The screen supplies only pixels, never a byte of the file.
#pragma once

#include "codec/stills.h"

namespace vitrine::codec {

Result<Outcome> record(std::int64_t maxBytes, bool withSound);

} // namespace vitrine::codec
