#include "server/previews/preview_proxy.h"

#include "boxes/service_list.h"
#include "core/text.h"
#include "server/previews/box_exchange.h"
#include "server/previews/notice_page.h"
#include "store/links.h"

namespace vitrine {
namespace {

constexpr int gone = 410;
constexpr int badGateway = 502;

// The engine's other errors are written for an agent, and these pages are read by the person.
Error hasEnded()
{
    return {ErrorCode::BoxStopped, "This box is no longer running.",
            "Its address ended with it. Ask the agent to start the app in a new box."};
}

HttpResponse notice(bool asHtml, const Error &why)
{
    const int status = why.code == ErrorCode::BoxStopped    ? gone
                       : why.code == ErrorCode::Unavailable ? badGateway
                                                            : httpStatus(why.code);
    return noticePage(asHtml, status, why.code == ErrorCode::BoxStopped ? hasEnded() : why);
}

Error unreachable(Error cause)
{
    if (cause.code != ErrorCode::NotFound)
        return cause;
    return {
        ErrorCode::Unavailable, std::move(cause.message),
        "Its server may still be starting, or may have stopped. Load the page again, or ask the agent to start it."};
}

} // namespace

PreviewProxy::PreviewProxy(EventLoop &loop, const Links &links, Boxes &boxes, BoxPorts &ports,
                           IsCredential isCredential)
    : m_loop(loop)
    , m_links(links)
    , m_boxes(boxes)
    , m_ports(ports)
    , m_isCredential(std::move(isCredential))
{}

std::optional<Admission> PreviewProxy::admit(const HttpRequest &request)
{
    const std::optional<Authority> authority = parseAuthority(request.header("host"));
    if (!authority || !m_links.isPreviewHost(authority->host))
        return std::nullopt;
    Result<HttpHandler> handler = handlerFor(request, authority->host);
    if (!handler)
        return Admission{{}, notice(asksForHtml(request), handler.error())};
    return Admission{handler.take(), {}, request.hasBody};
}

Result<HttpHandler> PreviewProxy::handlerFor(const HttpRequest &request, const std::string &host)
{
    const std::optional<PreviewName> name = m_links.previewAt(host);
    if (!name) {
        return Error{ErrorCode::NotFound, "There is no preview at this address.",
                     "Check that the whole link was copied."};
    }
    TRY(checkCaller(request, [this, &name](std::string_view caller) {
        if (!m_links.isPreviewHost(caller))
            return PageOwner::Stranger;
        return m_links.previewAt(caller).value_or(PreviewName()).boxId == name->boxId ? PageOwner::SameBox
                                                                                      : PageOwner::OtherBox;
    }));
    if (!request.path.starts_with('/') || request.method == "CONNECT" || (request.wantsWebSocket && request.hasBody))
        return invalidArgument("A preview does not pass this kind of request on.", "Ask for a path, such as /.");
    const BoxPtr box = m_boxes.findRunning(name->boxId).valueOr(nullptr);
    if (!box)
        return hasEnded();
    const Service *service = serviceInSlot(box->services, name->slot);
    if (!service) {
        return Error{ErrorCode::NotFound, "This box has no service yet.",
                     "Ask the agent to add its port with sandbox_wire."};
    }
    if (const auto open = m_open.find(box->id); open != m_open.end() && open->second >= maxOpenPerBox) {
        return Error{ErrorCode::NoCapacity, concat("This box already has ", maxOpenPerBox, " requests open."),
                     "Close some of its tabs, or restart its server."};
    }

    const bool isLocal = host.ends_with(".localhost");
    const bool secure = request.isSecure || (!isLocal && m_links.previewSite().secure);
    PreviewRoute route{concat(secure ? "https://" : "http://", asciiLower(request.header("host"))), service->port,
                       !isLocal};
    for (int slot = 0; const Service *sibling = serviceInSlot(box->services, slot); ++slot)
        route.siblings.emplace_back(sibling->port, m_links.previewOrigin({box->id, slot}));
    return [this, box, route](const HttpRequest &whole, const Respond &respond) { relay(box, route, whole, respond); };
}

void PreviewProxy::relay(const BoxPtr &box, const PreviewRoute &route, const HttpRequest &request,
                         const Respond &respond)
{
    const Done<HttpResponse> answer = [route, respond, asHtml = asksForHtml(request)](Result<HttpResponse> response) {
        if (!response)
            return respond(notice(asHtml, unreachable(response.error())));
        response->headers = headersForBrowser(response->headers, route);
        respond(response.take());
    };
    const auto exchange = std::make_shared<BoxExchange>(BoxExchange{{},
                                                                    headForBox(request, route, m_isCredential),
                                                                    request.upload,
                                                                    request.method == "HEAD",
                                                                    request.wantsWebSocket,
                                                                    request.cancellation,
                                                                    occupy(box)});
    exchange->used();
    m_ports.connect(box, route.port, m_guard([this, exchange, answer](Result<UniqueFd> socket) {
                        exchange->socket = TRY_ASYNC(answer, std::move(socket));
                        exchangeWithBox(m_loop, std::move(*exchange), answer);
                    }));
}

// Traffic is a use of the box, but an open connection alone does not keep it awake: a tab is easily forgotten.
std::function<void()> PreviewProxy::occupy(const BoxPtr &box)
{
    ++m_open[box->id];
    const auto place = std::make_shared<Registration>(m_guard([this, id = box->id] {
        if (--m_open[id] == 0)
            m_open.erase(id);
    }));
    return m_guard([this, box, place] { m_boxes.hold(box, Actor::Human); });
}

} // namespace vitrine
