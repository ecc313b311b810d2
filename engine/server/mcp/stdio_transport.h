// MCP's stdio transport: one message to a line.
#pragma once

#include "server/mcp/mcp_server.h"

namespace vitrine {

// Runs `loop` and serves the client on standard input and output, until the client closes either of them.
Result<void> serveMcpOverStdio(McpServer &server, EventLoop &loop);

} // namespace vitrine
