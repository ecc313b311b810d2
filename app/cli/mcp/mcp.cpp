// vitrine mcp: the engine's tools on standard input and output.
#include "cli/mcp/file_tools.h"
#include "cli/mcp/presence.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "core/files.h"
#include "core/process.h"
#include "server/mcp/note_language.h"
#include "server/mcp/operation_tools.h"
#include "server/mcp/stdio_transport.h"

namespace vitrine::cli {
namespace {

constexpr auto listLifetime = 5min;

// The list is the engine's own, so it is right for an engine of another release too. A tool that has to run in this
// process is one more entry in it, whose work the pool runs in the same way.
class RelayedTools
{
public:
    RelayedTools(EventLoop &loop, LocalPaths bounds)
        : m_loop(loop)
        , m_bounds(std::move(bounds))
        , m_pool(loop)
    {}

    void get(const Done<McpTools> &done)
    {
        if (m_tools && m_loop.clock().steady() - m_listedAt < listLifetime)
            return done(m_tools);
        m_waiting.push_back(done);
        if (m_waiting.size() == 1)
            m_pool.run({}, &EngineLink::listTools, [this](const Result<Json> &list) { listed(list); });
    }

private:
    void listed(const Result<Json> &list)
    {
        if (list) {
            std::vector<McpTool> tools;
            std::string advice;
            for (const Json &definition : (*list)["tools"].items()) {
                tools.push_back(relay(definition));
                advice = advice.empty() ? noteAdviceIn(definition) : advice;
            }
            std::vector<McpTool> local = fileTools(m_pool, m_bounds);
            addNoteAdvice(local, advice);
            for (McpTool &tool : local)
                tools.push_back(std::move(tool));
            m_tools = std::make_shared<std::vector<McpTool>>(std::move(tools));
            m_listedAt = m_loop.clock().steady();
        }
        for (const Done<McpTools> &done : std::exchange(m_waiting, {}))
            done(list ? Result<McpTools>(m_tools) : list.error());
    }

    McpTool relay(const Json &definition)
    {
        return {definition, [this, name = definition["name"].toString(),
                             readsOnly = definition["annotations"]["readOnlyHint"].toBool()](
                                const Call &call, const Json &arguments, Done<Json> done) {
                    auto work = [toolCall = EngineLink::ToolCall{name, arguments, call.client, readsOnly,
                                                                 m_presence.session()}](EngineLink &link) mutable {
                        return withoutEnvelope(link.callTool(std::move(toolCall)));
                    };
                    m_pool.run(call.cancellation, std::move(work), std::move(done));
                }};
    }

    // These belong to the revision that the link speaks, which need not be the client's.
    static Result<Json> withoutEnvelope(Result<Json> result)
    {
        if (result) {
            result->remove("resultType");
            result->remove("_meta");
        }
        return result;
    }

    EventLoop &m_loop;
    LocalPaths m_bounds;
    McpTools m_tools;
    std::chrono::nanoseconds m_listedAt{};
    std::vector<Done<McpTools>> m_waiting;
    Presence m_presence;
    LinkPool m_pool;
};

class Mcp : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.add("--root", "FOLDER", &m_roots,
                   "Let sandbox_sync and sandbox_pull use this folder, beside the working one");
    }

    Result<int> run() override
    {
        // Some clients start their servers in /, which is no choice of the person's.
        if (absolutePath(".") != "//.")
            m_roots.insert(m_roots.begin(), ".");
        LocalPaths bounds = TRY(LocalPaths::beneath(m_roots));
        if (isatty(STDIN_FILENO))
            tell("This is an MCP server, for an agent's client to start. See vitrine connect --help.");
        raiseDescriptorLimit();
        // Not fatal: each call tries again, and gives the agent the reason.
        if (const Result<Endpoint> engine = findOrStartEngine(Role::Agent); !engine)
            reportError(engine.error());

        EventLoop loop;
        RelayedTools tools(loop, std::move(bounds));
        McpServer server(loop, sandboxServerInfo(), [&tools](const Done<McpTools> &done) { tools.get(done); });
        TRY(serveMcpOverStdio(server, loop));
        return 0;
    }

private:
    std::vector<std::string> m_roots;
};

const RegisterVerb<Mcp> registered("mcp", "Serve MCP on standard input and output, for an agent's client");

} // namespace
} // namespace vitrine::cli
