// Unix stream sockets. Paths may be of any length, and every socket is non-blocking and close-on-exec.
#pragma once

#include "core/unique_fd.h"

namespace vitrine {

Result<UniqueFd> newUnixSocket();
// These three replace a socket file that an earlier listener left behind.
Result<void> bindTo(int socketFd, const std::string &path);
Result<void> listenOn(int socketFd, const std::string &path);
Result<UniqueFd> listenUnix(const std::string &path);
Result<UniqueFd> connectUnix(const std::string &path);
Result<UniqueFd> acceptConnection(int listener);
Result<std::pair<UniqueFd, UniqueFd>> makeSocketPair();

} // namespace vitrine
