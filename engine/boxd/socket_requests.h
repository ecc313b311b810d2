// Gives the engine sockets with which it connects to servers in the box.
#pragma once

#include "protocol/channel.h"

namespace vitrine::boxd {

void serveSockets(Channel &engine);

} // namespace vitrine::boxd
