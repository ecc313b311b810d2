#include "server/mcp/operation_tools.h"

#include "core/text.h"
#include "resources.h"

namespace vitrine {

McpServerInfo sandboxServerInfo()
{
    return {"vitrine", "Vitrine", std::string(trimmed(resource("instructions/sandbox.md")))};
}

std::vector<McpTool> operationTools(const OperationTable &operations)
{
    std::vector<McpTool> tools;
    for (const Operation &operation : operations) {
        if (operation.route.isTool)
            tools.push_back(toolFor(operation));
    }
    return tools;
}

} // namespace vitrine
