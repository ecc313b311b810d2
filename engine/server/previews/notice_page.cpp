#include "server/previews/notice_page.h"

#include "core/text.h"
#include "resources.h"

namespace vitrine {
namespace {

std::string escaped(std::string_view text)
{
    std::string html;
    for (const char c : oneLine(text, 500))
        html += c == '<' || c == '>' || c == '&' ? concat("&#", int(c), ';') : std::string(1, c);
    return html;
}

} // namespace

bool asksForHtml(const HttpRequest &request)
{
    return request.header("accept").find("text/html") != std::string_view::npos;
}

HttpResponse noticePage(bool asHtml, int status, const Error &why)
{
    const std::string body = asHtml
                                 ? concat(resource("pages/preview_notice.html"), "<main>\n<h1>", escaped(why.message),
                                          "</h1>\n<p>", escaped(why.hint), "</p>\n<footer>Vitrine</footer>\n</main>\n")
                                 : concat(oneLine(why.message, 500), '\n', oneLine(why.hint, 500), '\n');
    return {.status = status,
            .headers = {{"Content-Type", asHtml ? "text/html; charset=utf-8" : "text/plain; charset=utf-8"},
                        {"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'"}},
            .body = body};
}

} // namespace vitrine
