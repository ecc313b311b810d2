#include "client/wire.h"

#include "core/text.h"

#include <cctype>

namespace vitrine {
namespace {

std::string percentEncoded(const Json &value)
{
    std::string out;
    for (const char byte : value.isString() ? value.toString() : value.dump()) {
        if (std::isalnum(static_cast<unsigned char>(byte)) || byte == '-' || byte == '_' || byte == '.' || byte == '~')
            out += byte;
        else
            out.append("%").append(toHex({&byte, 1}));
    }
    return out;
}

} // namespace

WireRequest encodeCall(const Route &route, Json arguments)
{
    WireRequest request{std::string(route.method), {}, {}};
    for (const std::string_view segment : split(route.path, '/')) {
        request.target += '/';
        if (!segment.starts_with('{')) {
            request.target += segment;
            continue;
        }
        const std::string_view name = segment.substr(1, segment.size() - 2);
        request.target += percentEncoded(arguments[name]);
        arguments.remove(name);
    }
    if (route.method != "GET" && !route.takesUpload) {
        request.body = arguments.dump();
        return request;
    }
    char separator = '?';
    for (const auto &[name, value] : arguments.members())
        request.target += concat(std::exchange(separator, '&'), name, '=', percentEncoded(value));
    return request;
}

Result<Json> decodeAnswer(int status, std::string_view body)
{
    Result<Json> json = Json::parse(body);
    if (json && status >= 200 && status < 300)
        return json;
    if (json && (*json)["error"].isObject())
        return errorFromJson((*json)["error"]);
    return Error{ErrorCode::Unavailable, concat("The server's answer (HTTP ", status, ") is not one of Vitrine's."),
                 "Check the engine's URL."};
}

std::vector<ServerEvent> EventStreamDecoder::feed(std::string_view bytes)
{
    std::vector<ServerEvent> events;
    for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos; bytes.remove_prefix(end + 1)) {
        std::string line = std::exchange(m_line, {}).append(bytes.substr(0, end));
        if (line.ends_with('\r'))
            line.pop_back();
        if (line.empty()) {
            ServerEvent event = std::exchange(m_event, {});
            if (std::exchange(m_hasData, false))
                events.push_back(std::move(event));
            continue;
        }
        const std::string_view field = std::string_view(line).substr(0, line.find(':'));
        std::string_view value = std::string_view(line).substr(std::min(field.size() + 1, line.size()));
        value.remove_prefix(value.starts_with(' ') ? 1 : 0);
        if (field == "id")
            m_event.id = value;
        else if (field == "event")
            m_event.type = value;
        else if (field == "data")
            m_event.data.append(std::exchange(m_hasData, true) ? "\n" : "").append(value);
    }
    m_line += bytes;
    return events;
}

} // namespace vitrine
