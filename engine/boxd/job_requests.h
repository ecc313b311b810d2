// Answers one connection's requests about jobs. What it is waiting for, or pacing, ends with the connection.
#pragma once

#include "boxd/jobs.h"
#include "protocol/channel.h"

namespace vitrine::boxd {

void serveJobs(Channel &engine, EventLoop &loop, Jobs &jobs, BoxEnvironment &environment);

} // namespace vitrine::boxd
