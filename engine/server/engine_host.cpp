#include "server/engine_host.h"

#include "api/engine.h"
#include "core/process.h"
#include "core/text.h"
#include "server/folder_claim.h"
#include "server/http/http_server.h"
#include "server/http/listener.h"
#include "server/mcp/http_transport.h"
#include "server/mcp/operation_tools.h"
#include "server/openapi.h"
#include "server/pages/takeover_page.h"
#include "server/stop_signals.h"

#include <csignal>

namespace vitrine {
namespace {

// An agent that called over MCP this recently is taken to be still connected.
constexpr auto agentPatience = 30min;

Result<Authority> listenAddress(const std::string &text)
{
    std::optional<Authority> address = parseAuthority(text);
    if (!address || !address->port) {
        return invalidArgument(concat(inQuotes(text), " is not an address to listen on."),
                               concat("Write HOST:PORT, such as ", EngineHost::defaultListen, " or [::1]:0."));
    }
    return std::move(*address);
}

Result<std::optional<HttpUrl>> publicUrl(const Settings &settings, const DataFolder &folder)
{
    std::optional<HttpUrl> url = parseHttpUrl(settings.publicUrl);
    if (!url && !settings.publicUrl.empty()) {
        return invalidArgument(
            concat(folder.settingsFile(), ": \"publicUrl\" is not a URL: ", inQuotes(settings.publicUrl), "."),
            "Write it like https://vitrine.example.org.");
    }
    return url;
}

class Host : public EngineHost
{
public:
    explicit Host(FolderClaim claim)
        : m_claim(std::move(claim))
    {}
    ~Host() override { m_claim.withdraw(); }

    Result<void> start(const DataFolder &folder, const Options &options, const Authority &address)
    {
        const Settings settings = TRY(loadSettings(folder.settingsFile()));
        const std::optional<HttpUrl> outside = TRY(publicUrl(settings, folder));
        m_router.emplace(Access(TRY(Tokens::keep(folder)), address.host, outside), m_sessions, settings.maxJsonDepth);

        Result<ListeningSocket> socket = listenOn(address);
        if (!socket && socket.error().code == ErrorCode::Conflict && options.anyPortIfTaken)
            socket = listenOn({address.host, 0});
        if (!socket)
            return socket.error();
        m_url = "http://" + socket->address.text();

        const std::string links =
            outside ? concat(outside->secure ? "https://" : "http://", outside->authority.text(), outside->path)
                    : m_url;
        m_engine = TRY(Engine::open(m_loop, folder, settings, links));
        addRoutes(settings, links);
        m_server.emplace(m_loop, std::move(socket->fd), settings.maxBodyMb,
                         [this](const HttpRequest &request) { return m_router->admit(request); });
        if (options.stopOnSignals)
            m_signals = m_loop.whenReadable(TRY(catchStopSignals()), [this] { stop(); });
        return m_claim.announce(m_url);
    }

    std::string url() const override { return m_url; }

    void run() override
    {
        m_server->run();
        m_engine->finishUp();
        m_wasInUse = m_engine->hasWork() || (m_lastMcpCall && m_loop.clock().steady() - *m_lastMcpCall < agentPatience);
    }

    void stop() override { m_server->stop(); }
    bool wasInUse() const override { return m_wasInUse; }

private:
    void addRoutes(const Settings &settings, const std::string &links)
    {
        m_operations = m_engine->operations();
        m_operations.push_back(loginOperation(m_sessions, m_loop.clock(), links));
        m_router->add(m_operations);
        addTakeoverPage(*m_router, m_sessions);
        m_router->add({"openapi", "GET", "/v1/openapi.json"},
                      [this, links](const HttpRequest &, const Respond &respond) {
                          respond(jsonResponse(openApiDocument(m_operations, links)));
                      });
        m_mcp.emplace(m_loop, sandboxServerInfo(), fixedTools(operationTools(m_operations)));
        m_router->add({"mcp", "POST", "/mcp"},
                      [this, depth = settings.maxJsonDepth](const HttpRequest &request, Respond respond) {
                          m_lastMcpCall = m_loop.clock().steady();
                          serveMcpOverHttp(*m_mcp, request, depth, std::move(respond));
                      });
    }

    // Each member uses the ones above it.
    FolderClaim m_claim;
    EventLoop m_loop;
    std::unique_ptr<Engine> m_engine;
    Sessions m_sessions{m_loop};
    OperationTable m_operations;
    std::optional<McpServer> m_mcp;
    std::optional<Router> m_router;
    std::optional<HttpServer> m_server;
    Registration m_signals;

    std::string m_url;
    std::optional<std::chrono::nanoseconds> m_lastMcpCall;
    bool m_wasInUse = false;
};

} // namespace

Result<std::unique_ptr<EngineHost>> EngineHost::open(const DataFolder &folder, const Options &options)
{
    const Authority address = TRY(listenAddress(options.listen));
    auto host = std::make_unique<Host>(TRY(FolderClaim::take(folder)));
    raiseDescriptorLimit();
    std::signal(SIGPIPE, SIG_IGN);
    TRY(host->start(folder, options, address));
    return host;
}

} // namespace vitrine
