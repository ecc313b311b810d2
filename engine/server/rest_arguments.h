// Gathers an operation's arguments from the path, the query, the headers and the body of a request.
#pragma once

#include "server/http/message.h"

namespace vitrine {

// The values, still percent-encoded, of the "{name}" parts of `pattern`; nothing if `path` has another shape.
std::optional<StringMap> matchPath(std::string_view pattern, std::string_view path);

// One JSON object. `schema` says which type a query's text stands for; checking the values is the operation's job.
Result<Json> restArguments(const HttpRequest &request, const StringMap &fromPath, const Json &schema, int maxJsonDepth);

} // namespace vitrine
