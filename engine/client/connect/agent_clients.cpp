#include "client/connect/agent_clients.h"

#include "core/files.h"
#include "core/process.h"
#include "core/text.h"

#include <array>
#include <cerrno>
#include <climits>
#include <sys/stat.h>

namespace vitrine {
namespace {

constexpr std::array known{
    AgentClient{"claude", "Claude Code", "CLAUDE_CONFIG_DIR", "", "/.claude.json", "mcpServers"},
    AgentClient{"codex", "Codex", "CODEX_HOME", "/.codex", "/config.toml", ""},
    AgentClient{"cursor", "Cursor", nullptr, "/.cursor", "/mcp.json", "mcpServers"},
    AgentClient{"vscode", "VS Code", "XDG_CONFIG_HOME", "/.config", "/Code/User/mcp.json", "servers"},
};

// Keeps the file's mode and owner, and a link to it.
Result<void> replaceFile(const std::string &path, std::string_view content)
{
    struct stat status = {};
    if (lstat(path.c_str(), &status) != 0) {
        TRY(makeFolders(parentOf(path)));
        return writeAtomically(path, content);
    }
    std::array<char, PATH_MAX> real{};
    if (!realpath(path.c_str(), real.data()) || stat(real.data(), &status) != 0)
        return systemError(concat("follow the link ", path));
    if (!S_ISREG(status.st_mode) || (status.st_mode & S_IWUSR) == 0 || access(real.data(), W_OK) != 0)
        return invalidArgument("It is not a file that this user may write.");
    TRY(writeAtomically(real.data(), content));
    if (geteuid() == 0)
        TRY(checked(chown(real.data(), status.st_uid, status.st_gid), concat("keep the owner of ", path)));
    return checked(chmod(real.data(), status.st_mode & 0777U), concat("keep the mode of ", path));
}

} // namespace

std::span<const AgentClient> agentClients()
{
    return known;
}

Result<std::string> usualFile(const AgentClient &client)
{
    if (const std::string folder = client.folderVariable ? environmentValue(client.folderVariable) : "";
        !folder.empty())
        return concat(folder, client.file);
    if (environmentValue("HOME").empty())
        return invalidArgument("HOME is not set.", "Name the configuration with --file.");
    return concat(environmentValue("HOME"), client.folder, client.file);
}

StringMap variablesFor(const DataFolder &folder)
{
    StringMap variables;
    if (!environmentValue("VITRINE_HOME").empty() || !environmentValue("XDG_DATA_HOME").empty())
        variables.emplace_back("VITRINE_HOME", folder.path());
    if (!environmentValue("VITRINE_IMAGES").empty())
        variables.emplace_back("VITRINE_IMAGES", folder.images());
    return variables;
}

Result<std::string> withServer(const AgentClient &client, std::string text, const ServerEntry &server)
{
    if (text.find('\0') != std::string::npos)
        return invalidArgument("It is not UTF-8 text; it may be saved as UTF-16.");
    return client.jsonSection.empty() ? addToTomlConfig(std::move(text), server)
                                      : addToJsonConfig(std::move(text), client.jsonSection, server);
}

Result<bool> installServer(const AgentClient &client, const std::string &path, const ServerEntry &server)
{
    const Result<std::string> before = readFile(path);
    if (!before && before.error().systemCode != ENOENT)
        return before.error();
    const std::string after = TRY(withServer(client, before.valueOr({}), server));
    if (before && after == *before)
        return false;
    TRY(replaceFile(path, after));
    return true;
}

} // namespace vitrine
