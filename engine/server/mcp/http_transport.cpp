#include "server/mcp/http_transport.h"

#include "core/ids.h"
#include "core/text.h"
#include "server/mcp/json_rpc.h"

namespace vitrine {

using namespace mcp;

namespace {

// The events of one response, in the order in which they were added.
class EventSource : public ByteSource
{
public:
    // Null adds a comment, which only keeps clients and proxies from giving up.
    void add(const Json &message, bool isLast)
    {
        // A heartbeat is not worth queueing for a client that has not read the one before.
        if (isLast || m_waiting.empty())
            m_waiting += message.isNull() ? ":\n\n" : concat("event: message\ndata: ", message.dump(), "\n\n");
        m_ended = isLast;
        if (m_reader)
            read(std::exchange(m_reader, nullptr));
    }

    void read(Done<std::string> done) override
    {
        if (m_waiting.empty() && !m_ended)
            m_reader = std::move(done);
        else
            done(std::exchange(m_waiting, {}));
    }

private:
    std::string m_waiting;
    bool m_ended = false;
    Done<std::string> m_reader;
};

// The session's id carries all that there is to remember, so it needs no table and survives a restart.
std::string sessionId(const McpSession &session)
{
    std::string id = newId("mcp") + '.';
    for (const char byte : session.client)
        id += concat('%', toHex({&byte, 1}));
    return id;
}

McpSession sessionOf(const HttpRequest &request)
{
    const std::string_view id = request.header("mcp-session-id");
    const std::string client = percentDecoded(id.substr(std::min(id.find('.'), id.size()))).valueOr({});
    return {std::string(id), oneLine(client.empty() ? client : client.substr(1), 64),
            std::string(request.header("mcp-protocol-version"))};
}

Json mismatch(const HttpRequest &request, const Json &id, std::string_view header, const std::string &inBody)
{
    const std::string_view given = request.header(header);
    if ((!given.empty() && given == inBody)
        || (header == "mcp-name" && given == concat("=?base64?", toBase64(inBody), "?=")))
        return {};
    return errorMessage(id, RpcError::HeaderMismatch,
                        concat("The ", header, " header must repeat the body's ", inQuotes(inBody), ", but it is ",
                               given.empty() ? "missing" : inQuotes(given), "."));
}

// The error response, or null when the headers agree with the message.
Json headerRefusal(const HttpRequest &request, const Json &message)
{
    const Json &id = message["id"];
    const Json &params = message["params"];
    const Json &declared = params["_meta"][revisionKey];
    const std::string_view revision = request.header("mcp-protocol-version");
    if (isRequestId(id) && declared.isString()) {
        if (Json refusal = mismatch(request, id, "mcp-protocol-version", declared.toString()); !refusal.isNull())
            return refusal;
    }
    // In `initialize` the body negotiates the revision.
    const bool isHandshake = message["method"].toString() == "initialize" && declared.isNull();
    if (!revision.empty() && !isKnownRevision(revision) && !isHandshake)
        return unsupportedRevisionMessage(id, revision);
    if (revision != statelessRevision || !isRequestId(id) || isHandshake)
        return {};
    if (!declared.isString())
        return errorMessage(id, RpcError::InvalidParams,
                            concat("_meta needs ", revisionKey, " and ", capabilitiesKey, "."));
    Json refusal = mismatch(request, id, "mcp-method", message["method"].toString());
    if (refusal.isNull() && message["method"].toString() == "tools/call" && params["name"].isString())
        return mismatch(request, id, "mcp-name", params["name"].toString());
    return refusal;
}

int statusOf(const Json &response, bool stateless, bool hasCapabilities)
{
    switch (RpcError(response["error"]["code"].toInteger())) {
    case RpcError::InvalidRequest:
    case RpcError::UnsupportedRevision:
        return 400;
    case RpcError::MethodNotFound:
        return stateless ? 404 : 200;
    case RpcError::InvalidParams:
        return stateless && !hasCapabilities ? 400 : 200;
    default:
        return 200;
    }
}

class Exchange
{
public:
    Exchange(const HttpRequest &request, const Json &message, Respond respond)
        : session(sessionOf(request))
        , m_respond(std::move(respond))
        , m_hasCapabilities(message["params"]["_meta"][capabilitiesKey].isObject())
        , m_isRequest(isRequestId(message["id"]) && message.find("method"))
        , m_isHandshake(message["method"].toString() == "initialize")
        , m_acceptsEvents(request.header("accept").find("text/event-stream") != std::string_view::npos)
    {}

    void beat(const Json &notification)
    {
        if (m_acceptsEvents)
            events().add(notification, false);
    }

    void finish(const Json &response)
    {
        // A cancelled request gets no response, but its POST has to end.
        if (m_events || (response.isNull() && m_isRequest && m_acceptsEvents))
            return events().add(response, true);
        if (response.isNull())
            return m_respond({.status = 202});
        HttpResponse answer =
            jsonResponse(response, statusOf(response, session.revision == statelessRevision, m_hasCapabilities));
        if (m_isHandshake && response.find("result"))
            answer.headers.emplace_back("Mcp-Session-Id", sessionId(session));
        m_respond(std::move(answer));
    }

    McpSession session;

private:
    EventSource &events()
    {
        if (!m_events) {
            m_events = std::make_shared<EventSource>();
            m_respond(streamResponse("text/event-stream", m_events));
        }
        return *m_events;
    }

    Respond m_respond;
    bool m_hasCapabilities;
    bool m_isRequest;
    bool m_isHandshake;
    bool m_acceptsEvents;
    std::shared_ptr<EventSource> m_events;
};

} // namespace

void serveMcpOverHttp(McpServer &server, const HttpRequest &request, int maxJsonDepth, Respond respond)
{
    const Result<Json> message = Json::parse(request.body, maxJsonDepth);
    if (!message)
        return respond(
            jsonResponse(errorMessage({}, RpcError::Parse, message.error()), httpStatus(message.error().code)));
    if (const Json refusal = headerRefusal(request, *message); !refusal.isNull())
        return respond(jsonResponse(refusal, 400));
    const auto exchange = std::make_shared<Exchange>(request, *message, std::move(respond));
    server.receive(*message, exchange->session,
                   {[exchange](const Json &notification) { exchange->beat(notification); },
                    [exchange](const Json &response) { exchange->finish(response); }, request.cancellation});
}

} // namespace vitrine
