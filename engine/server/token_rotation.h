// The operation that replaces a token while the engine runs.
#pragma once

#include "server/access.h"
#include "server/sessions.h"

namespace vitrine {

Operation tokenRotation(const DataFolder &folder, Access &access, Sessions &sessions);

} // namespace vitrine
