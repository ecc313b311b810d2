// How the X server is started, and where it is reached from inside the screen's sandbox.
#pragma once

#include "screend/image.h"
#include "screend/supervisor.h"

namespace vitrine::screend {

constexpr const char *displayName = ":99";
// These are in the sandbox's own /tmp. The box has another socket under the same name.
constexpr const char *privateDisplaySocket = "/tmp/.X11-unix/X99";
constexpr const char *vncSocket = "/tmp/vnc.sock";

// When a client of the server fails, mostly the server has. This pause lets that news, which says more, come first.
constexpr Millis recoveryPause = 50ms;

// The private socket listens once this returns, so its clients can start at once and wait there for the server.
Result<void> startXServer(Supervisor &supervisor, Size size, UniqueFd boxListener, Supervisor::Ended ended);

} // namespace vitrine::screend
