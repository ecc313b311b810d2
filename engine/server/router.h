// Decides from a request's headers who is calling and what answers: an operation, MCP, or the OpenAPI document.
#pragma once

#include "server/access.h"
#include "server/sessions.h"

namespace vitrine {

class Router
{
public:
    Router(Access access, const Sessions &sessions, int maxJsonDepth);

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
    const Sessions &m_sessions;
    int m_maxJsonDepth;
    std::vector<Entry> m_entries;
};

} // namespace vitrine
