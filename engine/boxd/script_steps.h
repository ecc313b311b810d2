// psbx-step, with which a script marks its steps, and the record that it writes.
#pragma once

#include "protocol/procs_types.h"

namespace vitrine::boxd {

void installStepProgram();
// The value of PSBX_STEPS.
std::string stepRecordPath(const std::string &jobId);

// `booted` is the time at which /proc/uptime was zero.
std::vector<ScriptStep> parseStepRecord(std::string_view record, Timestamp booted);
// The last steps of a job. In one that has ended, none is running.
std::vector<ScriptStep> stepsOfJob(const std::string &jobId, bool jobIsRunning, std::size_t maxSteps);

} // namespace vitrine::boxd
