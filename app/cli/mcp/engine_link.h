// An agent's blocking line to the engine's MCP endpoint, which follows the engine across restarts.
#pragma once

#include "client/client.h"

namespace vitrine::cli {

class EngineLink
{
public:
    struct ToolCall
    {
        std::string name;
        Json arguments;
        std::string client; // the agent's name
        bool readsOnly = false;
        std::string session;
    };

    // Every wait ends when `interrupt` becomes readable.
    explicit EngineLink(int interrupt);

    // The engine that is running now, which is started if there is none.
    Result<Client *> client();
    // The results of tools/list and tools/call. A call that is cut off is sent again only if it cannot act twice.
    Result<Json> listTools();
    Result<Json> callTool(ToolCall call);

private:
    Result<Json> request(const std::string &method, Json params, const std::string &client, bool repeatable);
    Result<Json> attempt(const HttpConnection::Request &request);

    int m_interrupt;
    std::optional<Client> m_client;
    HttpConnection::Loss m_loss = HttpConnection::Loss::None;
    bool m_wasAnswered = false;
    bool m_wasCutOff = false;
};

} // namespace vitrine::cli
