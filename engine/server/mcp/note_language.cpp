#include "server/mcp/note_language.h"

#include "core/text.h"
#include "protocol/settings_types.h"

namespace vitrine {
namespace {

constexpr std::string_view opening = " Write it in ";

} // namespace

std::string noteAdviceFor(std::string_view languageCode)
{
    return languageCode.empty() ? std::string() : concat(opening, languageInEnglish(languageCode), '.');
}

std::string noteAdviceIn(const Json &definition)
{
    const std::string &text = definition["inputSchema"]["properties"]["note"]["description"].toString();
    return text.substr(std::min(text.rfind(opening), text.size()));
}

void addNoteAdvice(std::vector<McpTool> &tools, const std::string &advice)
{
    for (McpTool &tool : tools) {
        Json schema = tool.definition["inputSchema"];
        Json properties = schema["properties"];
        Json note = properties["note"];
        if (advice.empty() || note.isNull())
            continue;
        note.set("description", note["description"].toString() + advice);
        tool.definition.set("inputSchema", schema.set("properties", properties.set("note", note)));
    }
}

McpToolSource toolsInLanguage(std::vector<McpTool> tools, const std::string &languageCode)
{
    return [plain = std::move(tools), &languageCode, shown = McpTools(),
            shownIn = std::string()](const Done<McpTools> &done) mutable {
        if (std::exchange(shownIn, languageCode) != languageCode || !shown) {
            const auto advised = std::make_shared<std::vector<McpTool>>(plain);
            addNoteAdvice(*advised, noteAdviceFor(languageCode));
            shown = advised;
        }
        done(shown);
    };
}

} // namespace vitrine
