// A command's live output and input as the messages of a WebSocket. protocol/procs_types.h has their form.
#pragma once

#include "boxes/timeline.h"
#include "core/streams.h"
#include "protocol/procs_types.h"

namespace vitrine {

// It holds one piece in each direction, so a reader that stalls costs nothing more.
Result<std::shared_ptr<MessageStream>> openJobStream(Boxes &boxes, const Timeline &timeline,
                                                     const StreamRequest &request, Actor actor);

} // namespace vitrine
