// The doctor's own short names for what it reports.
#pragma once

#include "protocol/doctor_types.h"

namespace vitrine::doctor {

using Outcome = CheckOutcome;
using Check = DoctorCheck;
using Report = DoctorReport;

// The error's hint becomes the cure.
Check problem(std::string name, Outcome status, const Error &error);

} // namespace vitrine::doctor
