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
// no interface but `lo`, so without those sockets, or without the rule, nothing leaves it.
Result<Intake> redirectOutgoing();

} // namespace vitrine::relay
