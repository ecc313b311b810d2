// vitrine connect: prints or installs the configuration with which an agent's client starts `vitrine mcp`.
#include "cli/output.h"
#include "cli/verb.h"
#include "client/connect/agent_clients.h"
#include "client/endpoint.h"
#include "core/files.h"
#include "core/process.h"
#include "core/text.h"

namespace vitrine::cli {
namespace {

Result<const AgentClient *> clientNamed(std::string_view name)
{
    for (const AgentClient &client : agentClients()) {
        if (client.name == name)
            return &client;
    }
    return invalidArgument(concat("There is no client ", inQuotes(name), "."), "Use claude, codex, cursor or vscode.");
}

// Clients start their servers with few variables, so the entry has to carry the ones that choose the engine.
Result<StringMap> engineVariables()
{
    if (endpointFromEnvironment()) {
        const Endpoint endpoint = TRY(findOrStartEngine(Role::Agent));
        return variablesOf(endpoint);
    }
    return variablesFor(TRY(DataFolder::fromEnvironment()));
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
        const Result<bool> changed = installServer(client, path, server);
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
