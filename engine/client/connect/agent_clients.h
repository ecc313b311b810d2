// The agents' programs that Vitrine knows, and adding itself to their configuration.
#pragma once

#include "client/connect/client_config.h"
#include "core/data_folder.h"

#include <span>

namespace vitrine {

struct AgentClient
{
    std::string_view name;
    std::string_view title;
    const char *folderVariable; // overrides `folder`
    std::string_view folder;    // below the home folder
    std::string_view file;
    std::string_view jsonSection; // empty for TOML
};

std::span<const AgentClient> agentClients();
// The user's own configuration of that client.
Result<std::string> usualFile(const AgentClient &client);
// What a client has to pass to `vitrine mcp` for it to find the engine of this process's data folder.
StringMap variablesFor(const DataFolder &folder);

// A configuration's text with the server in it.
Result<std::string> withServer(const AgentClient &client, std::string text, const ServerEntry &server);
// Whether the file changed. After an error it is as it was.
Result<bool> installServer(const AgentClient &client, const std::string &path, const ServerEntry &server);

} // namespace vitrine
