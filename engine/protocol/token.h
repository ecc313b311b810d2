// Bearer tokens, as the engine and its clients read them.
#pragma once

#include "core/result.h"

namespace vitrine {

// Drops the byte order mark and the line end that an editor adds, and refuses what cannot go into a header. The result
// may be empty. `origin` names the file or the variable in an error.
Result<std::string> parseToken(std::string_view text, std::string_view origin);

} // namespace vitrine
