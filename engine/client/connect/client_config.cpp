#include "client/connect/client_config.h"

#include "core/text.h"

namespace vitrine {

Error nameIsTaken(const ServerEntry &server)
{
    return {ErrorCode::Conflict,
            concat("It already has a server named ", inQuotes(server.name), ", with other settings."),
            "Remove that entry, or add this one under another --name."};
}

std::string withLineEndsOf(std::string_view text, std::string_view lines)
{
    const bool crlf = text.find("\r\n") != std::string_view::npos;
    std::string converted;
    for (const char c : lines) {
        if (crlf && c == '\n')
            converted += '\r';
        converted += c;
    }
    return converted;
}

} // namespace vitrine
