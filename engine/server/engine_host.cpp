#include "server/engine_host.h"

#include "api/engine.h"
#include "api/services.h"
#include "core/files.h"
#include "core/log.h"
#include "core/process.h"
#include "core/text.h"
#include "server/folder_claim.h"
#include "server/http/http_server.h"
#include "server/http/listener.h"
#include "server/mcp/http_transport.h"
#include "server/mcp/note_language.h"
#include "server/mcp/operation_tools.h"
#include "server/openapi.h"
#include "server/pages/takeover_page.h"
#include "server/previews/preview_proxy.h"
#include "server/stop_signals.h"
#include "server/token_rotation.h"
#include "transport/tls.h"

#include <csignal>
#include <sys/eventfd.h>

namespace vitrine {
namespace {

// An agent that called over MCP this recently is taken to be still connected.
constexpr auto agentPatience = 30min;

Result<Authority> listenAddress(const std::string &text)
{
    std::optional<Authority> address = parseAuthority(text);
    if (!address || !address->port) {
        return invalidArgument(concat(inQuotes(text), " is not an address to listen on."),
                               "Write HOST:PORT, such as 127.0.0.1:7420 or [::1]:0.");
    }
    return std::move(*address);
}

Result<Settings> settingsOf(const DataFolder &folder)
{
    Settings settings = TRY(loadSettings(folder.settingsFile()));
    if (const Result<void> checked = checkSettings(settings); !checked)
        return inSettingsFile(folder.settingsFile(), checked.error());
    return settings;
}

EngineHost::Options completed(EngineHost::Options options, const Settings &settings, const DataFolder &folder)
{
    const auto inFolder = [&folder](const std::string &path) {
        return path.empty() || path.starts_with('/') ? path : concat(folder.path(), '/', path);
    };
    if (options.listen.empty())
        options.listen = settings.listen;
    if (options.tlsCertificate.empty() && options.tlsKey.empty()) {
        options.tlsCertificate = inFolder(settings.tlsCertificate);
        options.tlsKey = inFolder(settings.tlsKey);
    }
    options.allowPlainHttp = options.allowPlainHttp || settings.allowPlainHttp;
    return options;
}

Result<std::optional<TlsIdentity>> identityFor(const EngineHost::Options &options)
{
    if (options.tlsCertificate.empty() != options.tlsKey.empty())
        return invalidArgument("TLS needs both a certificate and its key.", "Give --tls-cert and --tls-key.");
    if (options.tlsCertificate.empty())
        return std::nullopt;
    TlsIdentity identity = TRY(TlsIdentity::load(options.tlsCertificate, options.tlsKey));
    if (identity.hasExpired)
        logLine(concat(options.tlsCertificate, " has expired. Only a client that has pinned it will connect."));
    return identity;
}

Result<ListeningSocket> listenAsAllowed(const Authority &address, const EngineHost::Options &options)
{
    Result<ListeningSocket> socket = listenOn(address);
    if (!socket && socket.error().code == ErrorCode::Conflict && options.anyPortIfTaken)
        socket = listenOn({address.host, 0});
    if (!socket || !options.tlsCertificate.empty() || options.allowPlainHttp
        || isLoopbackAddress(localAddress(socket->fd.get()).host))
        return socket;
    return invalidArgument(
        concat("Other machines can reach ", address.text(), ", and plain HTTP would show them the tokens."),
        "Run vitrine serve with --tls-cert and --tls-key, or with --allow-plain-http on a network that you trust.");
}

class Host : public EngineHost
{
public:
    explicit Host(FolderClaim claim)
        : m_claim(std::move(claim))
    {}
    ~Host() override { m_claim.withdraw(); }

    Result<void> start(const DataFolder &folder, const Options &given)
    {
        const Settings settings = TRY(settingsOf(folder));
        const Options options = completed(given, settings, folder);
        const Authority address = TRY(listenAddress(options.listen));
        const std::optional<HttpUrl> outside = parseHttpUrl(settings.publicUrl);
        m_tls = TRY(identityFor(options));
        ListeningSocket socket = TRY(listenAsAllowed(address, options));
        m_url = concat(m_tls ? "https://" : "http://", socket.address.text());

        // On every address at once, the certificate knows best what the engine is called.
        const bool goesByName = m_tls && !m_tls->names.empty() && (address.host == "0.0.0.0" || address.host == "::");
        const std::string ownUrl =
            goesByName ? "https://" + Authority{m_tls->names[0], socket.address.port}.text() : m_url;
        m_engine = TRY(Engine::open(m_loop, folder, settings, ownUrl));
        m_access.emplace(TRY(Tokens::keep(folder)), address.host, outside);
        Services &services = m_engine->services();
        addRoutes(folder, services.settings,
                  outside ? concat(outside->secure ? "https://" : "http://", outside->authority.text(), outside->path)
                          : ownUrl);
        m_previews.emplace(m_loop, services.links, services.boxes, services.ports,
                           [this](std::string_view word) { return m_access->isToken(word) || m_sessions.find(word); });
        m_server.emplace(m_loop, std::move(socket.fd), settings.maxBodyMb,
                         [this](const HttpRequest &request) { return admit(request); });
        m_settingsChanged = services.liveSettings.changed.listen(
            [this, &services](const Settings &) { m_server->setMaxBodyMb(services.settings.maxBodyMb); });
        if (options.stopOnSignals)
            m_signals = m_loop.whenReadable(TRY(catchStopSignals()), [this] { stop(); });
        if (options.stopOnSignals && m_tls) {
            const int hangUps = TRY(catchReloadSignal());
            m_hangUps = m_loop.whenReadable(hangUps, [this, hangUps, options] {
                eventfd_t count = 0;
                eventfd_read(hangUps, &count);
                logFailure(renewCertificate(options));
            });
        }
        return announce();
    }

    std::string url() const override { return m_url; }
    std::string fingerprint() const override { return m_tls ? m_tls->fingerprint : std::string(); }

    void run() override
    {
        m_server->run();
        m_engine->finishUp();
        m_wasInUse = m_engine->hasWork() || (m_lastMcpCall && m_loop.clock().steady() - *m_lastMcpCall < agentPatience);
    }

    void stop() override { m_server->stop(); }
    bool wasInUse() const override { return m_wasInUse; }

private:
    Result<void> announce()
    {
        if (m_tls) {
            m_server->useTls(*m_tls);
            m_access->setCertifiedNames(m_tls->names);
        }
        return m_claim.announce(m_url, fingerprint());
    }

    // If the files cannot be used, the certificate from before stays.
    Result<void> renewCertificate(const Options &options)
    {
        m_tls = TRY(identityFor(options));
        logLine(concat("The certificate's fingerprint is ", fingerprint()));
        return announce();
    }

    Admission admit(const HttpRequest &request)
    {
        // No certificate names localhost's subdomains, and nothing on the way to them can listen in.
        const bool lacksTls = m_tls && !request.isSecure;
        if (!lacksTls || isLoopbackAddress(request.localHost)) {
            if (std::optional<Admission> preview = m_previews->admit(request))
                return std::move(*preview);
        }
        if (lacksTls)
            return {{},
                    errorResponse(invalidArgument("This port speaks TLS, not plain HTTP.", "Use an https:// URL."))};
        return m_router->admit(request);
    }

    void addRoutes(const DataFolder &folder, const Settings &settings, const std::string &links)
    {
        m_router.emplace(*m_access, m_sessions, settings);
        m_operations = m_engine->operations();
        m_operations.push_back(loginOperation(m_sessions, m_loop.clock(), links));
        m_operations.push_back(tokenRotation(folder, *m_access, m_sessions));
        m_router->add(m_operations);
        addTakeoverPage(*m_router, m_sessions);
        m_router->add({"openapi", "GET", "/v1/openapi.json"},
                      [this, links](const HttpRequest &, const Respond &respond) {
                          respond(jsonResponse(openApiDocument(m_operations, links)));
                      });
        m_mcp.emplace(m_loop, sandboxServerInfo(), toolsInLanguage(operationTools(m_operations), settings.language));
        m_router->add({"mcp", "POST", "/mcp"}, [this, &settings](const HttpRequest &request, Respond respond) {
            m_lastMcpCall = m_loop.clock().steady();
            serveMcpOverHttp(*m_mcp, request, settings.maxJsonDepth, std::move(respond));
        });
    }

    // Each member uses the ones above it.
    FolderClaim m_claim;
    EventLoop m_loop;
    std::unique_ptr<Engine> m_engine;
    Sessions m_sessions{m_loop};
    OperationTable m_operations;
    std::optional<McpServer> m_mcp;
    std::optional<Access> m_access;
    std::optional<Router> m_router;
    std::optional<PreviewProxy> m_previews;
    std::optional<TlsIdentity> m_tls;
    std::optional<HttpServer> m_server;
    Registration m_settingsChanged;
    Registration m_signals;
    Registration m_hangUps;

    std::string m_url;
    std::optional<std::chrono::nanoseconds> m_lastMcpCall;
    bool m_wasInUse = false;
};

} // namespace

Result<std::unique_ptr<EngineHost>> EngineHost::open(const DataFolder &folder, const Options &options)
{
    // A first start that cannot listen leaves no folder behind.
    if (!exists(folder.path())) {
        const Options first = completed(options, Settings(), folder);
        TRY(listenAsAllowed(TRY(listenAddress(first.listen)), first));
    }
    auto host = std::make_unique<Host>(TRY(FolderClaim::take(folder)));
    raiseDescriptorLimit();
    std::signal(SIGPIPE, SIG_IGN);
    TRY(host->start(folder, options));
    return host;
}

} // namespace vitrine
