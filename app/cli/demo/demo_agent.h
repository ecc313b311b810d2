// The demo's stand-in for an agent: it calls the same MCP tools, and waits where an agent would.
#pragma once

#include "cli/mcp/engine_link.h"
#include "protocol/box_types.h"

namespace vitrine::cli {

class DemoAgent
{
public:
    // Every wait ends when `interrupt` becomes readable.
    explicit DemoAgent(int interrupt)
        : m_link(interrupt)
    {}

    // Waits for the image if it is being built.
    Result<StartResult> start(const StartRequest &request);

    // Waits while the person has the box, and prints their notes.
    template<class Arguments, class Returns>
    Result<Returns> call(const Signature<Arguments, Returns> &tool, const std::type_identity_t<Arguments> &arguments)
    {
        return fromJson<Returns>(TRY(callWhenAllowed(tool, toJson(arguments))));
    }
    Result<Json> callOnce(const Route &tool, const Json &arguments);
    Result<Client *> client() { return m_link.client(); }

private:
    Result<Json> callWhenAllowed(const Route &tool, const Json &arguments);
    Result<void> awaitHandBack(const std::string &boxId);

    EngineLink m_link;
};

} // namespace vitrine::cli
