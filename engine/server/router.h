// Decides from a request's headers who is calling and what answers: an operation, MCP, or the OpenAPI document.
#pragma once

#include "core/settings.h"
#include "server/access.h"
#include "server/sessions.h"

namespace vitrine {

class Router
{
public:
    Router(const Access &access, const Sessions &sessions, const Settings &settings);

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

    const Access &m_access;
    const Sessions &m_sessions;
    const Settings &m_settings;
    std::vector<Entry> m_entries;
};

} // namespace vitrine
