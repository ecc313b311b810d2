// What boxd does when the keeper finds the box out of room.
#pragma once

#include "boxd/jobs.h"
#include "protocol/channel.h"

namespace vitrine::boxd {

void serveDisk(Channel &keeper, Jobs &jobs);

} // namespace vitrine::boxd
