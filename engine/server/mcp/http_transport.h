// MCP's Streamable HTTP transport: one POST for each message.
#pragma once

#include "server/http/message.h"
#include "server/mcp/mcp_server.h"

namespace vitrine {

// A call that ends before its first heartbeat is answered with JSON, a longer one with a stream of events.
void serveMcpOverHttp(McpServer &server, const HttpRequest &request, int maxJsonDepth, Respond respond);

} // namespace vitrine
