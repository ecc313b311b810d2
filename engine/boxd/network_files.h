// The files that make a box's programs work with its network, in any image: its resolver, hosts and authorities.
#pragma once

#include "boxd/box_environment.h"
#include "protocol/channel.h"

namespace vitrine::boxd {

// At the box's start. It also takes back the authorities that a box before a snapshot was given.
void prepareNetworkFiles();
void serveFurnishing(Channel &engine, BoxEnvironment &environment);

} // namespace vitrine::boxd
