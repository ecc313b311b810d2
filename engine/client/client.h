// A blocking, typed client of one engine, for programs without an event loop.
#pragma once

#include "client/endpoint.h"
#include "client/http_connection.h"
#include "client/wire.h"

namespace vitrine {

class Client
{
public:
    struct Answer
    {
        int status = 0;
        std::string body;
    };

    // Connects at the first call. Every wait ends when `interrupt` becomes readable.
    static Result<Client> of(const Endpoint &endpoint, int interrupt = -1);

    template<class Arguments, class Returns>
    Result<Returns> call(const Signature<Arguments, Returns> &operation,
                         const std::type_identity_t<Arguments> &arguments)
    {
        return fromJson<Returns>(TRY(callJson(operation, toJson(arguments))));
    }
    Result<Json> callJson(const Route &route, Json arguments);
    // For a route that returns a download, and for one that takes an upload.
    Result<void> fetch(const Route &route, Json arguments, const HttpConnection::Write &write);
    Result<Json> upload(const Route &route, Json arguments,
                        std::function<Result<void>(const HttpConnection::Write &)> produce);
    // Any request, with the token. The answer may have any status.
    Result<Answer> send(HttpConnection::Request request);

    // `url` is one of this engine's signed links.
    Result<void> download(std::string_view url, const std::function<Result<void>(std::string_view)> &write);
    // Until `handle` returns false. The stream has a connection of its own, so `handle` may make calls.
    Result<void> followEvents(const std::function<Result<bool>(const ServerEvent &)> &handle);

    const Endpoint &endpoint() const { return m_endpoint; }
    HttpConnection::Loss loss() const { return m_connection.loss(); }

private:
    using Consumer = std::function<Result<bool>(std::string_view)>;

    Client(Endpoint endpoint, HttpUrl url, int interrupt);
    HttpConnection::Request addressed(HttpConnection::Request request) const;
    Result<void> stream(HttpConnection &connection, std::string target, const Consumer &consume) const;

    Endpoint m_endpoint;
    HttpUrl m_url;
    int m_interrupt;
    HttpConnection m_connection;
};

} // namespace vitrine
