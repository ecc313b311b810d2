#include "server/router.h"

#include "core/text.h"
#include "server/rest_arguments.h"

namespace vitrine {
namespace {

HttpResponse responseFor(Result<Reply> reply)
{
    if (!reply)
        return errorResponse(reply.error());
    if (reply->webSocket)
        return {.webSocket = std::move(reply->webSocket->stream)};
    if (!reply->download)
        return jsonResponse(reply->json);
    HttpResponse response = streamResponse(std::move(reply->download->contentType), std::move(reply->download->body));
    response.streamSize = reply->download->size;
    response.status = reply->download->status;
    response.headers.insert(response.headers.end(), reply->download->headers.begin(), reply->download->headers.end());
    return response;
}

// A browser cannot add a header to a WebSocket's handshake, and a URL would be logged, so there it is a subprotocol.
std::string_view sessionToken(const HttpRequest &request)
{
    constexpr std::string_view prefix = "session.";
    for (const std::string_view offered : split(request.header("sec-websocket-protocol"), ',')) {
        if (request.wantsWebSocket && trimmed(offered).starts_with(prefix))
            return trimmed(offered).substr(prefix.size());
    }
    return bearerToken(request);
}

Admission refuse(const Error &error)
{
    return {{}, errorResponse(error)};
}

Admission refuseMethod(const HttpRequest &request, const std::vector<std::string> &allowed)
{
    Admission admission =
        refuse(invalidArgument(concat(inQuotes(request.path), " does not take ", oneLine(request.method, 20), "."),
                               concat("Use ", join(allowed, " or "), ".")));
    admission.refusal.status = 405;
    admission.refusal.headers.emplace_back("Allow", join(allowed, ", "));
    return admission;
}

} // namespace

Router::Router(const Access &access, const Sessions &sessions, const Settings &settings)
    : m_access(access)
    , m_sessions(sessions)
    , m_settings(settings)
{}

void Router::add(const OperationTable &operations)
{
    for (const Operation &operation : operations)
        m_entries.push_back({operation.route, &operation, {}, operation.argumentSchema(Reading::Arguments)});
}

void Router::add(const Route &route, HttpHandler handler)
{
    m_entries.push_back({route, nullptr, std::move(handler), {}});
}

Admission Router::admit(const HttpRequest &request) const
{
    if (const Result<void> site = m_access.checkSite(request); !site)
        return refuse(site.error());
    const std::string_view method = request.method == "HEAD" ? std::string_view("GET") : request.method;
    std::vector<std::string> allowed;
    for (const Entry &entry : m_entries) {
        std::optional<StringMap> fromPath = matchPath(entry.route.path, request.path);
        if (!fromPath)
            continue;
        // Reading a box's file counts it as taken home, which a HEAD must not.
        if (entry.route.method == method && !(request.method == "HEAD" && entry.route.path.ends_with("/files"))) {
            Result<HttpHandler> handler = handlerFor(entry, request, std::move(*fromPath));
            return handler ? Admission{handler.take(), {}, entry.route.takesUpload} : refuse(handler.error());
        }
        allowed.emplace_back(entry.route.method);
    }
    if (!allowed.empty())
        return refuseMethod(request, allowed);
    return refuse({ErrorCode::NotFound, concat("There is no route ", inQuotes(request.path), "."),
                   "GET /v1/openapi.json lists the routes. MCP is at POST /mcp."});
}

Result<HttpHandler> Router::handlerFor(const Entry &entry, const HttpRequest &head, StringMap fromPath) const
{
    const std::optional<Cancellation> session = m_sessions.find(sessionToken(head));
    if (session && !isOpenToSessions(entry.route)) {
        return Error{ErrorCode::Forbidden, "A browser's session can only watch boxes and take them over.",
                     "Use the app, or the token in person.token."};
    }
    const Role role = session ? Role::Person : TRY(m_access.authorize(head, entry.route.role));
    // Without a token, nobody can make the engine hold or parse a body.
    if (role == Role::Anyone && head.hasBody)
        return invalidArgument(concat(entry.route.path, " takes no body."), "Put its arguments in the URL.");
    if (!entry.operation)
        return entry.handler;
    if (entry.operation->returns == Operation::Returns::WebSocket && !head.wantsWebSocket) {
        return invalidArgument(concat(entry.route.path, " is a WebSocket, and this request is not a handshake."),
                               "Open it with a WebSocket client.");
    }
    return [this, &entry, role, ended = session.value_or(m_access.tokenEnd(role)),
            fromPath = std::move(fromPath)](const HttpRequest &request, const Respond &respond) {
        const Done<Reply> done = [respond, role, ended](Result<Reply> reply) {
            if (reply && role != Role::Anyone)
                endWith(*reply, ended);
            respond(responseFor(std::move(reply)));
        };
        const Json arguments =
            TRY_ASYNC(done, restArguments(request, fromPath, entry.argumentSchema, m_settings.maxJsonDepth));
        entry.operation->run({.role = role,
                              .cancellation = request.cancellation,
                              .upload = request.upload,
                              .uploadBytes = parseInteger(request.header("content-length")).value_or(0),
                              .range = std::string(request.header("range"))},
                             arguments, done);
    };
}

} // namespace vitrine
