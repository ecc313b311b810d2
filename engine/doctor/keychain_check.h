// The doctor's check of where secrets would be kept.
#pragma once

#include "core/data_folder.h"
#include "doctor/report.h"

namespace vitrine::doctor {

Check checkKeychain(const DataFolder &folder);

} // namespace vitrine::doctor
