// Tells agents, in the description of each tool's `note`, which language the person reads.
#pragma once

#include "server/mcp/tool.h"

namespace vitrine {

// Empty for no language, and for a definition whose note names none.
std::string noteAdviceFor(std::string_view languageCode);
std::string noteAdviceIn(const Json &definition);
void addNoteAdvice(std::vector<McpTool> &tools, const std::string &advice);

// `tools`, in whatever language `languageCode` holds when they are asked for.
McpToolSource toolsInLanguage(std::vector<McpTool> tools, const std::string &languageCode);

} // namespace vitrine
