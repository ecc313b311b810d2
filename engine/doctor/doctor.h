// Finds out whether this machine can run boxes for this user, and what to do if not.
#pragma once

#include "core/data_folder.h"
#include "doctor/report.h"

namespace vitrine::doctor {

// Needs no engine, and leaves nothing behind. It blocks for about half a second, and may be called from any thread.
Report examine(const DataFolder &folder);

} // namespace vitrine::doctor
