#include "server/pages/takeover_page.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/process.h"
#include "core/text.h"
#include "protocol/login_types.h"
#include "resources.h"

#include <algorithm>

namespace vitrine {
namespace {

constexpr const char *scriptType = "text/javascript; charset=utf-8";

std::string replaced(std::string text, std::string_view mark, std::string_view value)
{
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
        text.replace(at, mark.size(), value);
    return text;
}

// `root` leads from the document to the engine's root, which a proxy may have put beneath a path of its own.
HttpResponse document(std::string_view root)
{
    // Not 'self': a box's files are downloaded from this origin too.
    const std::string nonce = toHex(randomBytes(16));
    const std::string policy =
        concat("default-src 'none'; script-src 'nonce-", nonce, "' 'strict-dynamic'; ", "style-src 'nonce-", nonce,
               "'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; "
               "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'");
    const std::string page(resource("pages/takeover.html"));
    return {.headers = {{"Content-Type", "text/html; charset=utf-8"},
                        {"Content-Security-Policy", policy},
                        {"Cross-Origin-Opener-Policy", "same-origin"},
                        {"Referrer-Policy", "same-origin"},
                        {"X-Frame-Options", "DENY"}},
            .body = replaced(replaced(page, "@nonce@", nonce), "@root@", root)};
}

HttpResponse file(const char *type, std::string content)
{
    return {.headers = {{"Content-Type", type},
                        {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'"},
                        {"Cross-Origin-Resource-Policy", "same-origin"}},
            .body = std::move(content)};
}

HttpResponse missing(const HttpRequest &request, std::string hint)
{
    return errorResponse(
        {ErrorCode::NotFound, concat("There is no file ", inQuotes(request.path), "."), std::move(hint)});
}

HttpResponse ownFile(const HttpRequest &request)
{
    const std::string name = request.path.substr(request.path.rfind('/') + 1);
    const char *type = name.ends_with(".js")    ? scriptType
                       : name.ends_with(".css") ? "text/css; charset=utf-8"
                       : name.ends_with(".svg") ? "image/svg+xml"
                                                : nullptr;
    const std::string_view content = resource("pages/" + name);
    return type && !content.empty() ? file(type, std::string(content)) : missing(request, "Load the page again.");
}

// Only the library's modules, which are a few kilobytes each. noVNC's own page has no place at this origin.
HttpResponse noVncFile(const HttpRequest &request)
{
    const std::string path = request.path.substr(request.path.find('/', 1));
    const std::vector<std::string_view> parts = split(path, '/');
    const bool isModule = path.ends_with(".js") && (path.starts_with("/core/") || path.starts_with("/vendor/"))
                          && std::all_of(parts.begin(), parts.end(), isSafeId);
    const std::string chosen = environmentValue("VITRINE_NOVNC");
    Result<std::string> content = isModule ? readFile((chosen.empty() ? "/usr/share/novnc" : chosen) + path) : Error();
    return content ? file(scriptType, content.take())
                   : missing(request, "The live screen needs the package novnc on the engine's machine.");
}

} // namespace

Operation loginOperation(Sessions &sessions, const Clock &clock, std::string baseUrl)
{
    while (baseUrl.ends_with('/'))
        baseUrl.pop_back();
    const auto run = [&sessions, &clock, baseUrl](const Call &, const Json &json, const Done<Reply> &done) {
        const LoginRequest request = TRY_ASYNC(done, fromJson<LoginRequest>(json, Reading::Arguments));
        if (!request.box.empty() && !isSafeId(request.box))
            return done(invalidArgument(concat(inQuotes(request.box), " is not a box's id."), "Run vitrine list."));
        // A fragment is sent to no server, so it is in no proxy's log, and a link preview does not use it up.
        const std::string url =
            concat(baseUrl, request.box.empty() ? "/boxes" : "/boxes/", request.box, "#login=", sessions.newCode());
        done(Reply{toJson(LoginLink{url, clock.now() + Sessions::codeLifetime})});
    };
    return {operations::login,
            {"Make a sign-in link", "A link that signs one browser in to the takeover page, within five minutes."},
            Operation::Returns::Json,
            schemaOf<LoginRequest>,
            schemaOf<LoginLink>,
            run};
}

void addTakeoverPage(Router &router, Sessions &sessions)
{
    const auto serve = [&router](std::string_view method, std::string_view path, auto answer) {
        router.add({"page", method, path, Role::Anyone},
                   [answer](const HttpRequest &request, const Respond &respond) { respond(answer(request)); });
    };
    serve("GET", "/boxes", [](const HttpRequest &) { return document("./"); });
    serve("GET", operations::takeoverPage.path, [](const HttpRequest &) { return document("../"); });
    serve("GET", "/page/{file}", ownFile);
    for (const char *path : {"/novnc/{a}/{b}", "/novnc/{a}/{b}/{c}", "/novnc/{a}/{b}/{c}/{d}/{e}"})
        serve("GET", path, noVncFile);

    // The code, and then the session's token, is the bearer token of these two.
    serve("POST", "/session", [&sessions](const HttpRequest &request) {
        const Result<std::string> token = sessions.redeem(bearerToken(request));
        return token ? jsonResponse(Json::object({{"token", *token}})) : errorResponse(token.error());
    });
    serve("DELETE", "/session", [&sessions](const HttpRequest &request) {
        sessions.end(bearerToken(request));
        return jsonResponse(Json::object());
    });
}

} // namespace vitrine
