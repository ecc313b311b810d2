// Decides from a request's headers who is calling and what answers: an operation, MCP, or the OpenAPI document.
#pragma once

#include "api/operation.h"
#include "server/access.h"

namespace vitrine {

class Router
{
public:
    Router(Access access, int maxJsonDepth);

    // The table must outlive the router.
    void add(const OperationTable &operations);
    void add(const Route &route, HttpHandler handler);

    Admission admit(const HttpRequest &request) const;

private:
    struct Entry
    {
        Route route;
        const Operation *operation = nullptr; // or else:
        HttpHandler handler;
        Json argumentSchema;
    };

    Result<HttpHandler> handlerFor(const Entry &entry, const HttpRequest &head, StringMap fromPath) const;

    Access m_access;
    int m_maxJsonDepth;
    std::vector<Entry> m_entries;
};

} // namespace vitrine
