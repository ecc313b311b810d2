// vitrine connect: prints or installs the configuration with which an agent's client starts `vitrine mcp`.
#include "cli/connect/client_config.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "client/endpoint.h"
#include "core/files.h"
#include "core/process.h"
#include "core/text.h"

#include <array>
#include <cerrno>
#include <climits>
#include <sys/stat.h>

namespace vitrine::cli {
namespace {

struct AgentClient
{
    std::string_view name;
    std::string_view title;
    const char *folderVariable; // overrides `folder`
    std::string_view folder;    // below the home folder
    std::string_view file;
    std::string_view jsonSection; // empty for TOML
};

constexpr std::array agentClients{
    AgentClient{"claude", "Claude Code", "CLAUDE_CONFIG_DIR", "", "/.claude.json", "mcpServers"},
    AgentClient{"codex", "Codex", "CODEX_HOME", "/.codex", "/config.toml", ""},
    AgentClient{"cursor", "Cursor", nullptr, "/.cursor", "/mcp.json", "mcpServers"},
    AgentClient{"vscode", "VS Code", "XDG_CONFIG_HOME", "/.config", "/Code/User/mcp.json", "servers"},
};

Result<const AgentClient *> clientNamed(std::string_view name)
{
    for (const AgentClient &client : agentClients) {
        if (client.name == name)
            return &client;
    }
    return invalidArgument(concat("There is no client ", inQuotes(name), "."), "Use claude, codex, cursor or vscode.");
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

// Clients start their servers with few variables, so the entry has to carry the ones that choose the engine.
Result<StringMap> engineVariables()
{
    if (endpointFromEnvironment()) {
        const Endpoint endpoint = TRY(findOrStartEngine(Role::Agent));
        return StringMap{{"VITRINE_URL", endpoint.url}, {"VITRINE_TOKEN", endpoint.token}};
    }
    const DataFolder folder = TRY(DataFolder::fromEnvironment());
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

// Whether the file changed.
Result<bool> install(const AgentClient &client, const std::string &path, const ServerEntry &server)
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

class Connect : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("{claude | codex | cursor | vscode}", m_words, 1, 1);
        syntax.flag("--install", m_install, "Add it to the client's configuration instead of printing it");
        syntax.add("--file", "PATH", &m_file, "Another configuration than the user's own, such as a project's");
        syntax.add("--name", "NAME", &m_name, "What the client calls the server; default vitrine");
    }

    Result<int> run() override
    {
        const AgentClient &client = *TRY(clientNamed(m_words[0]));
        constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
        if (m_name.empty() || m_name.find_first_not_of(allowed) != std::string::npos)
            return invalidArgument(concat(inQuotes(m_name), " cannot be a server's name."),
                                   "Use letters, digits, - and _.");
        ServerEntry server{m_name, TRY(ownProgram("vitrine")), {"mcp"}, {}};
        server.environment = TRY(engineVariables());
        const std::string path = absolutePath(m_file.empty() ? TRY(usualFile(client)) : m_file);

        if (!m_install) {
            print(TRY(withServer(client, {}, server)));
            tell(concat("Add this to ", path, ", or run the command again with --install."));
            return 0;
        }
        const Result<bool> changed = install(client, path, server);
        if (!changed) {
            const Error &cause = changed.error();
            return Error{cause.code, concat(path, " was left as it is. ", cause.message),
                         cause.hint.empty()
                             ? concat("Correct it, or add what vitrine connect ", client.name, " prints.")
                             : cause.hint};
        }
        printLine(*changed ? concat("Added ", m_name, " to ", path, ". Restart ", client.title, " to use it.")
                           : concat(path, " already has ", m_name, "."));
        return 0;
    }

private:
    std::vector<std::string> m_words;
    bool m_install = false;
    std::string m_file;
    std::string m_name = "vitrine";
};

const RegisterVerb<Connect> registered("connect", "Print or install the MCP configuration of an agent's client");

} // namespace
} // namespace vitrine::cli
