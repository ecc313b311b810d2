// The sandbox as an MCP server: its name, its instructions and its tools.
#pragma once

#include "server/mcp/mcp_server.h"

namespace vitrine {

McpServerInfo sandboxServerInfo();
std::vector<McpTool> operationTools(const OperationTable &operations);

} // namespace vitrine
