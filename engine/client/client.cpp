#include "client/client.h"

#include "core/text.h"

namespace vitrine {
namespace {

constexpr std::size_t maxAnswerBytes = 256 << 20;

Result<bool> collect(std::string &body, std::string_view piece)
{
    if (body.size() + piece.size() > maxAnswerBytes)
        return Error{ErrorCode::TooLarge, "The server's answer does not end.", "Check the engine's URL."};
    body += piece;
    return true;
}

auto toConsumer(const HttpConnection::Write &write)
{
    return [&write](std::string_view piece) -> Result<bool> {
        TRY(write(piece));
        return true;
    };
}

} // namespace

Client::Client(Endpoint endpoint, HttpUrl url, int interrupt)
    : m_endpoint(std::move(endpoint))
    , m_url(std::move(url))
    , m_interrupt(interrupt)
    , m_connection(m_url, m_endpoint.trust, interrupt)
{}

Result<Client> Client::of(const Endpoint &endpoint, int interrupt)
{
    std::optional<HttpUrl> url = parseHttpUrl(endpoint.url);
    if (!url) {
        return invalidArgument(concat(inQuotes(endpoint.url), " is not an engine's URL."),
                               "Set VITRINE_URL to something like http://127.0.0.1:7420.");
    }
    if (url->path.ends_with("/mcp"))
        return invalidArgument(concat(inQuotes(endpoint.url), " is the address of MCP, not of the engine."),
                               "Leave out /mcp.");
    return Client(endpoint, std::move(*url), interrupt);
}

Result<Json> Client::callJson(const Route &route, Json arguments)
{
    WireRequest wire = encodeCall(route, std::move(arguments));
    const Answer answer = TRY(send({std::move(wire.method), std::move(wire.target), {}, std::move(wire.body)}));
    return decodeAnswer(answer.status, answer.body);
}

Result<void> Client::fetch(const Route &route, Json arguments, const HttpConnection::Write &write)
{
    return stream(m_connection, encodeCall(route, std::move(arguments)).target, toConsumer(write));
}

Result<Json> Client::upload(const Route &route, Json arguments,
                            std::function<Result<void>(const HttpConnection::Write &)> produce)
{
    WireRequest wire = encodeCall(route, std::move(arguments));
    const Answer answer = TRY(send({std::move(wire.method), std::move(wire.target), {}, {}, std::move(produce)}));
    return decodeAnswer(answer.status, answer.body);
}

Result<Client::Answer> Client::send(HttpConnection::Request request)
{
    Answer answer;
    answer.status = TRY(m_connection.exchange(
        addressed(std::move(request)), [&answer](int, std::string_view piece) { return collect(answer.body, piece); }));
    return answer;
}

Result<void> Client::download(std::string_view url, const std::function<Result<void>(std::string_view)> &write)
{
    // The link may carry the engine's public name, which this machine need not be able to reach.
    const std::size_t route = url.find("/v1/");
    if (route == std::string_view::npos || !parseHttpUrl(url))
        return invalidArgument(concat(inQuotes(url), " is not one of the engine's links."), "Ask for a new link.");
    return stream(m_connection, std::string(url.substr(route)), toConsumer(write));
}

Result<void> Client::followEvents(const std::function<Result<bool>(const ServerEvent &)> &handle)
{
    HttpConnection connection(m_url, m_endpoint.trust, m_interrupt);
    EventStreamDecoder decoder;
    bool wanted = true;
    TRY(stream(connection, std::string(operations::events.path), [&](std::string_view piece) -> Result<bool> {
        for (const ServerEvent &event : decoder.feed(piece))
            wanted = wanted && TRY(handle(event));
        return wanted;
    }));
    if (wanted)
        return Error{ErrorCode::Unavailable, "The engine ended its stream of events.", "Try again."};
    return {};
}

HttpConnection::Request Client::addressed(HttpConnection::Request request) const
{
    request.target.insert(0, m_url.path);
    if (!m_endpoint.token.empty())
        request.headers.emplace_back("Authorization", "Bearer " + m_endpoint.token);
    if (!request.body.empty())
        request.headers.emplace_back("Content-Type", "application/json");
    return request;
}

Result<void> Client::stream(HttpConnection &connection, std::string target, const Consumer &consume) const
{
    std::string refusal;
    const int status =
        TRY(connection.exchange(addressed({"GET", std::move(target), {}, {}}), [&](int code, std::string_view piece) {
            return code == 200 ? consume(piece) : collect(refusal, piece);
        }));
    if (status != 200)
        TRY(decodeAnswer(status, refusal));
    return {};
}

} // namespace vitrine
