// A socket from a sandbox as a stream of binary messages.
#pragma once

#include "core/event_loop.h"
#include "core/streams.h"

namespace vitrine {

// `held` ends with the stream. Fails unless `socket` is a unix stream socket.
Result<std::shared_ptr<MessageStream>> socketStream(EventLoop &loop, UniqueFd socket, Registration held);

} // namespace vitrine
