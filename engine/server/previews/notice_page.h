// What a browser is shown at a service's address when the service itself cannot answer.
#pragma once

#include "server/http/message.h"

namespace vitrine {

// The message is the heading and the hint the rest, both as text. A caller that does not ask for HTML gets plain text.
HttpResponse noticePage(bool asHtml, int status, const Error &why);
bool asksForHtml(const HttpRequest &request);

} // namespace vitrine
