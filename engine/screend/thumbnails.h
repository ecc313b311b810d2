// Small pictures of the screen for one connection, each made only when it is asked for and something has changed.
#pragma once

#include "protocol/channel.h"
#include "screend/display.h"

namespace vitrine::screend {

void serveThumbnails(Channel &engine, EventLoop &loop, Workers &workers, Display &display);

} // namespace vitrine::screend
