// The tools that touch the agent's own disk, and so run in vitrine mcp instead of the engine.
#pragma once

#include "cli/mcp/link_pool.h"
#include "client/sync/local_paths.h"
#include "server/mcp/tool.h"

namespace vitrine::cli {

// Both have to outlive the tools' calls.
std::vector<McpTool> fileTools(LinkPool &pool, const LocalPaths &bounds);

} // namespace vitrine::cli
