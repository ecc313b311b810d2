// The checks that try something for real, each in a new process of vitrine-doctor.
#pragma once

#include "core/data_folder.h"
#include "doctor/report.h"

namespace vitrine::doctor {

Result<std::string> findTrialProgram();

Check checkUserNamespaces();
// Where the trial cannot be made, these two still say what is missing.
Check checkSubordinateIds(bool canTry);
Check checkScreen(bool canTry);
Check checkSandbox();
Check checkOverlay(const DataFolder &folder);
Check checkNetwork();
Check checkLimits();

} // namespace vitrine::doctor
