#include "server/mcp/json_rpc.h"

#include "core/text.h"

#include <algorithm>

namespace vitrine::mcp {

bool isHandshakeRevision(std::string_view revision)
{
    return std::find(handshakeRevisions.begin(), handshakeRevisions.end(), revision) != handshakeRevisions.end();
}

bool isKnownRevision(std::string_view revision)
{
    return revision == statelessRevision || isHandshakeRevision(revision);
}

Json knownRevisions()
{
    Json revisions = Json::array({statelessRevision});
    for (const std::string_view revision : handshakeRevisions)
        revisions.append(revision);
    return revisions;
}

bool isRequestId(const Json &id)
{
    return id.isString() || id.isNumber();
}

Json resultMessage(const Json &id, Json result)
{
    Json message = Json::object({{"jsonrpc", "2.0"}, {"id", id}});
    message.addMember("result", std::move(result));
    return message;
}

Json errorMessage(const Json &id, RpcError code, std::string message, Json data)
{
    Json error = Json::object({{"code", int(code)}, {"message", std::move(message)}});
    if (!data.isNull())
        error.set("data", std::move(data));
    Json answer = Json::object({{"jsonrpc", "2.0"}});
    if (isRequestId(id))
        answer.set("id", id);
    return answer.set("error", std::move(error));
}

Json errorMessage(const Json &id, RpcError code, const Error &error)
{
    return errorMessage(id, code, concat(error.message, ' ', error.hint), errorToJson(error));
}

Json unsupportedRevisionMessage(const Json &id, std::string_view requested)
{
    return errorMessage(id, RpcError::UnsupportedRevision,
                        concat("Unsupported protocol version ", inQuotes(requested), "."),
                        Json::object({{"supported", knownRevisions()}, {"requested", requested}}));
}

} // namespace vitrine::mcp
