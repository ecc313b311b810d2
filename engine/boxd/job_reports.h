// What the engine is told about a job.
#pragma once

#include "boxd/job.h"

namespace vitrine::boxd {

// For a job that has ended.
JobResult resultOf(const Job &job);
Proc rowOf(Job &job, const Masks &masks, int tailBytes, std::size_t maxSteps);

} // namespace vitrine::boxd
