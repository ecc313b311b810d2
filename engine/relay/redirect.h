// Makes every outgoing connection and DNS query of a network namespace arrive at two sockets in it.
#pragma once

#include "core/unique_fd.h"

namespace vitrine::relay {

struct Intake
{
    UniqueFd listener;  // TCP; SO_ORIGINAL_DST says where a connection was going
    UniqueFd queries;   // UDP
    UniqueFd netfilter; // closing it waits for the kernel, so the caller does that when nothing else waits
};

// In the calling thread's namespace. It can be done again there once the earlier sockets are closed. The namespace has
// no interface that leads anywhere, so without those sockets, or without the rule, nothing leaves it.
Result<Intake> redirectOutgoing();
// After that, moves the box's address to an interface that is connected to nothing. Browsers take a machine that has
// only `lo` to be offline. If the kernel can make none, all stays as it was.
Result<void> addIdleInterface();

} // namespace vitrine::relay
