// What a preview lets through, and what it changes on the way. These are pure decisions.
#pragma once

#include "server/http/message.h"

namespace vitrine {

// One request's way from a browser to a server in a box.
struct PreviewRoute
{
    std::string origin; // as the browser has it
    int port = 0;       // in the box
    // Development servers accept names below localhost, and refuse any other that they were not told of. So under a
    // domain the server is given the name at which it was tried in the box.
    bool posesAsLocal = false;
    std::vector<std::pair<int, std::string>> siblings; // the ports and origins of the box's services
};

// Whose page an Origin or a Referer names.
enum class PageOwner { SameBox, OtherBox, Stranger };
using OwnerOf = std::function<PageOwner(std::string_view host)>;
using IsCredential = std::function<bool(std::string_view word)>;

// A link leads to a preview from anywhere, but only its own box's pages may load from it, frame it or post to it.
Result<void> checkCaller(const HttpRequest &request, const OwnerOf &ownerOf);

struct BoxRequestHead
{
    std::string bytes;
    bool isChunked = false; // the body has to be
};
// The framing is stated anew, and a header that holds one of the engine's tokens is left out.
BoxRequestHead headForBox(const HttpRequest &request, const PreviewRoute &route, const IsCredential &isCredential);

// Without framing, and without what would reach beyond the service's own origin.
StringMap headersForBrowser(const StringMap &fromBox, const PreviewRoute &route);

} // namespace vitrine
