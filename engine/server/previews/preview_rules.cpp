#include "server/previews/preview_rules.h"

#include "core/text.h"
#include "protocol/address.h"

#include <algorithm>
#include <set>

namespace vitrine {
namespace {

// "http://host:port" of a URL, and what follows it.
std::pair<std::string_view, std::string_view> splitOrigin(std::string_view url)
{
    const std::size_t slashes = url.find("://");
    const std::size_t end = slashes == std::string_view::npos ? 0 : url.find_first_of("/?#\\", slashes + 3);
    return {url.substr(0, end), url.substr(std::min(end, url.size()))};
}

// In lower case: the headers that are about one connection, and those that Connection says are.
std::set<std::string> hopHeaders(const StringMap &headers)
{
    std::set<std::string> names{"connection", "content-length", "keep-alive",        "proxy-connection",
                                "te",         "trailer",        "transfer-encoding", "upgrade"};
    for (const auto &[name, value] : headers) {
        if (asciiLower(name) != "connection")
            continue;
        for (const std::string_view named : split(value, ','))
            names.insert(asciiLower(trimmed(named)));
    }
    return names;
}

bool holdsCredential(std::string value, const IsCredential &isCredential)
{
    std::ranges::replace_if(
        value, [](char c) { return c == ';' || c == ',' || c == '=' || c == '"' || c == '\t'; }, ' ');
    return std::ranges::any_of(split(value, ' '), isCredential);
}

// A proxy in front of the engine adds these, and a framework would believe them over Host.
bool describesAnotherHop(std::string_view name)
{
    return name == "forwarded" || name.starts_with("x-forwarded-") || name == "proxy-authorization";
}

// A server that knows itself as localhost sends the browser there.
std::string backToPreview(std::string_view location, const PreviewRoute &route)
{
    const auto [origin, rest] = splitOrigin(location);
    const std::optional<HttpUrl> url = parseHttpUrl(origin);
    const std::string host = url ? url->authority.host : std::string();
    if (host != "localhost" && host != "127.0.0.1" && host != "::1" && host != "0.0.0.0" && host != "::")
        return std::string(location);
    if (url->port() == route.port)
        return concat(route.origin, rest);
    for (const auto &[port, sibling] : route.siblings) {
        if (port == url->port())
            return concat(sibling, rest);
    }
    return std::string(location);
}

// With a Domain, a cookie would go to other boxes too, and perhaps to the engine.
std::string forThisHostOnly(std::string_view cookie)
{
    const std::size_t pairEnd = std::min(cookie.find(';'), cookie.size());
    std::string kept(cookie.substr(0, pairEnd));
    for (const std::string_view attribute : split(cookie.substr(pairEnd), ';')) {
        if (asciiLower(trimmed(attribute.substr(0, attribute.find('=')))) != "domain")
            kept += concat(';', attribute);
    }
    return kept;
}

} // namespace

Result<void> checkCaller(const HttpRequest &request, const OwnerOf &ownerOf)
{
    const std::string_view site = request.header("sec-fetch-site");
    const std::string_view origin = request.header("origin");
    const bool isNavigation = request.header("sec-fetch-dest") == "document";
    if (site == "same-origin" || site == "none" || (isNavigation && request.method == "GET"))
        return {};

    const std::optional<HttpUrl> page =
        parseHttpUrl(origin.empty() ? splitOrigin(request.header("referer")).first : origin);
    const std::optional<PageOwner> owner = page ? std::optional(ownerOf(page->authority.host)) : std::nullopt;
    const bool isProgram = site.empty() && origin.empty();
    // Without TLS a browser sends no Sec-Fetch headers, and only this one tells a link from an image or a script.
    const bool mayBeLink = !request.header("upgrade-insecure-requests").empty();
    // A sign-in at another site can end with a form that it posts here.
    if (owner == PageOwner::SameBox || (isNavigation && owner == PageOwner::Stranger)
        || (isProgram && (!owner || (owner == PageOwner::Stranger && mayBeLink))))
        return {};
    return Error{ErrorCode::Forbidden, "Only this box's own pages may use this address.",
                 "Open it in a tab of its own."};
}

BoxRequestHead headForBox(const HttpRequest &request, const PreviewRoute &route, const IsCredential &isCredential)
{
    const std::string local = concat("localhost:", route.port);
    std::string head = concat(request.method, ' ', request.path, request.query.empty() ? "" : "?", request.query,
                              " HTTP/1.1\r\nHost: ", route.posesAsLocal ? local : request.header("host"), "\r\n");
    const std::set<std::string> dropped = hopHeaders(request.headers);
    for (auto [name, value] : request.headers) {
        if (name == "host" || name == "expect" || dropped.contains(name) || describesAnotherHop(name)
            || holdsCredential(value, isCredential))
            continue;
        if (route.posesAsLocal && (name == "origin" || name == "referer") && splitOrigin(value).first == route.origin)
            value = concat("http://", local, splitOrigin(value).second);
        head += concat(name, ": ", value, "\r\n");
    }

    const std::string_view announced = request.header("content-length");
    const std::optional<std::int64_t> length = parseInteger(trimmed(announced.substr(0, announced.find(','))));
    const bool isChunked = request.hasBody && !length;
    if (length)
        head += concat("Content-Length: ", *length, "\r\n");
    if (isChunked)
        head += "Transfer-Encoding: chunked\r\n";
    // One request for each connection, so a server that frames it differently confuses no other.
    head += request.wantsWebSocket ? "Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n" : "Connection: close\r\n\r\n";
    return {std::move(head), isChunked};
}

StringMap headersForBrowser(const StringMap &fromBox, const PreviewRoute &route)
{
    std::set<std::string> dropped = hopHeaders(fromBox);
    dropped.insert({"alt-svc", "strict-transport-security", "origin-agent-cluster"});
    if (route.posesAsLocal)
        dropped.insert("clear-site-data"); // it clears the cookies of the whole domain
    StringMap headers;
    for (const auto &[name, value] : fromBox) {
        const std::string lower = asciiLower(name);
        // A proxy in front of the engine would act on these.
        if (dropped.contains(lower) || lower.starts_with("x-accel-") || lower == "x-sendfile")
            continue;
        headers.emplace_back(name, lower == "location"     ? backToPreview(value, route)
                                   : lower == "set-cookie" ? forThisHostOnly(value)
                                                           : value);
    }
    // So that setting document.domain joins it to no other box's page.
    headers.emplace_back("Origin-Agent-Cluster", "?1");
    return headers;
}

} // namespace vitrine
