// Adds a server to the text of an MCP client's configuration. Text is only ever inserted, so comments and layout stay.
#pragma once

#include "core/fields.h"

namespace vitrine {

struct ServerEntry
{
    std::string name; // letters, digits, "-" and "_"
    std::string command;
    std::vector<std::string> arguments;
    StringMap environment;
};

// Each returns the text as it was if the server is already there, and fails with Conflict if another has its name.

// For JSON, which may have comments and trailing commas. `section` is the member that holds the servers.
Result<std::string> addToJsonConfig(std::string text, std::string_view section, const ServerEntry &server);
// For Codex's TOML.
Result<std::string> addToTomlConfig(std::string text, const ServerEntry &server);

Error nameIsTaken(const ServerEntry &server);
// `lines` with the line ends that `text` uses.
std::string withLineEndsOf(std::string_view text, std::string_view lines);

} // namespace vitrine
