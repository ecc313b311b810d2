// Serves the takeover page: its document, its scripts, Debian's noVNC, and signing in and out.
#pragma once

#include "server/router.h"

namespace vitrine {

// The operation that makes a sign-in link. `baseUrl` is what every link of the engine starts with.
Operation loginOperation(Sessions &sessions, const Clock &clock, std::string baseUrl);
// None of these needs a token: the files are the same for everyone, and know nothing of any box.
void addTakeoverPage(Router &router, Sessions &sessions);

} // namespace vitrine
