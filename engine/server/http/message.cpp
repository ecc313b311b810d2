#include "server/http/message.h"

#include "core/log.h"
#include "core/text.h"

#include <array>
#include <charconv>

namespace vitrine {

std::string_view HttpRequest::header(std::string_view name) const
{
    for (const auto &[key, value] : headers) {
        if (key == name)
            return value;
    }
    return {};
}

HttpResponse jsonResponse(const Json &json, int status)
{
    return {.status = status, .headers = {{"Content-Type", "application/json"}}, .body = json.dump() + '\n'};
}

HttpResponse streamResponse(std::string contentType, std::shared_ptr<ByteSource> stream)
{
    // The content may come from a box, so a browser must not run it, frame it or leak its signed URL.
    return {.headers = {{"Content-Type", std::move(contentType)},
                        {"Content-Security-Policy",
                         "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; media-src 'self'; "
                         "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
                        {"Referrer-Policy", "no-referrer"},
                        {"X-Accel-Buffering", "no"}},
            .stream = std::move(stream)};
}

HttpResponse errorResponse(const Error &error)
{
    HttpResponse response = jsonResponse(errorObject(error), httpStatus(error.code));
    if (error.code == ErrorCode::Unauthorized)
        response.headers.emplace_back("WWW-Authenticate", "Bearer");
    return response;
}

Json errorObject(Error error)
{
    if (error.code == ErrorCode::Internal)
        logLine(error.message);
    if (error.hint.empty()) {
        error.hint = httpStatus(error.code) < 500 ? "Correct the request and send it again."
                                                  : "Try again. If it keeps failing, run vitrine doctor.";
    }
    return Json::object({{"error", errorToJson(error)}});
}

std::string chunkHead(std::size_t size)
{
    std::array<char, 16> digits{};
    return std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), size, 16).ptr) + "\r\n";
}

Result<std::string> percentDecoded(std::string_view text)
{
    std::string out;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '%') {
            out += text[i];
            continue;
        }
        const std::string_view digits = text.substr(i + 1, 2);
        unsigned char byte = 0;
        if (digits.size() != 2 || std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.end())
            return invalidArgument(concat(inQuotes(text), " in the URL has a stray \"%\"."), "Write it as %25.");
        out += char(byte);
        i += 2;
    }
    return out;
}

} // namespace vitrine
