// Serves the origins of boxes' services. They share the engine's port, and none of its routes.
#pragma once

#include "boxes/box_ports.h"
#include "server/previews/preview_rules.h"

namespace vitrine {

class PreviewProxy
{
public:
    // Requests and WebSockets that one box can have open, so that its server cannot use up the engine's descriptors.
    static constexpr int maxOpenPerBox = 256;

    PreviewProxy(EventLoop &loop, const Links &links, Boxes &boxes, BoxPorts &ports, IsCredential isCredential);

    // Nothing for a request that is not addressed to a service.
    std::optional<Admission> admit(const HttpRequest &request);

private:
    Result<HttpHandler> handlerFor(const HttpRequest &request, const std::string &host);
    void relay(const BoxPtr &box, const PreviewRoute &route, const HttpRequest &request, const Respond &respond);
    std::function<void()> occupy(const BoxPtr &box);

    EventLoop &m_loop;
    const Links &m_links;
    Boxes &m_boxes;
    BoxPorts &m_ports;
    IsCredential m_isCredential;
    std::map<std::string, int> m_open; // by box
    Guard m_guard;
};

} // namespace vitrine
