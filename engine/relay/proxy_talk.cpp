#include "relay/proxy_talk.h"

#include "core/text.h"
#include "protocol/address.h"

#include <algorithm>
#include <charconv>

namespace vitrine::relay {
namespace {

using namespace std::string_literals;

constexpr std::size_t maxHeadBytes = 32 << 10;

std::string authorization(const Proxy &proxy)
{
    return proxy.user.empty()
               ? ""
               : concat("Proxy-Authorization: Basic ", toBase64(concat(proxy.user, ':', proxy.password)), "\r\n");
}

Error proxyError(std::string what)
{
    return {ErrorCode::Unavailable, std::move(what)};
}

Error notHttp()
{
    return invalidArgument("This is not a plain HTTP request.");
}

std::optional<std::uint64_t> unsignedNumber(std::string_view text, int base)
{
    std::uint64_t value = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    return problem == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

bool isToken(std::string_view text)
{
    return !text.empty()
           && asciiLower(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") == std::string::npos;
}

// 0 if this is not the head of an answer.
std::uint64_t statusOf(std::string_view head)
{
    return head.starts_with("HTTP/1.") && head.size() >= 12 ? unsignedNumber(head.substr(9, 3), 10).value_or(0) : 0;
}

// Keeps the headers that a client acts on.
std::string errorWithoutBody(std::string_view head)
{
    constexpr std::string_view text =
        "Vitrine left out this error's page, which could show the password of the host's proxy.\n";
    std::string answer = concat(head.substr(0, head.find_first_of("\r\n")), "\r\n");
    for (const std::string_view line : split(head, '\n')) {
        const std::string name = asciiLower(line.substr(0, line.find(':')));
        if (name == "www-authenticate" || name == "retry-after" || name == "allow" || name == "set-cookie")
            answer += concat(trimmed(line), "\r\n");
    }
    return concat(answer, "Content-Type: text/plain\r\nContent-Length: ", text.size(), "\r\nConnection: close\r\n\r\n",
                  text);
}

} // namespace

TunnelRequest::TunnelRequest(Proxy proxy, Destination wanted)
    : m_proxy(std::move(proxy))
    , m_wanted(std::move(wanted))
{}

std::string TunnelRequest::greeting() const
{
    if (m_proxy.isSocks)
        return m_proxy.user.empty() ? "\5\1\0"s : "\5\2\0\2"s;
    const std::string target = Authority{m_wanted.host, m_wanted.port}.text();
    return concat("CONNECT ", target, " HTTP/1.1\r\nHost: ", target, "\r\n", authorization(m_proxy), "\r\n");
}

Result<TunnelRequest::Progress> TunnelRequest::feed(std::string_view bytes)
{
    m_received += bytes;
    return m_proxy.isSocks ? readSocks() : readHttp();
}

Result<TunnelRequest::Progress> TunnelRequest::readHttp()
{
    const std::size_t end = m_received.find("\r\n\r\n");
    if (end == std::string::npos && m_received.size() < maxHeadBytes)
        return Progress();
    const std::uint64_t status = end == std::string::npos ? 0 : statusOf(m_received);
    if (status == 0)
        return proxyError("does not speak HTTP");
    if (status / 100 == 2)
        return Progress{{}, true, m_received.substr(end + 4)};
    if (status == 407)
        return proxyError("wants a user name and password that it accepts (407)");
    return Error{status / 100 == 4 || status == 501 ? ErrorCode::Forbidden : ErrorCode::Unavailable,
                 concat("answered ", status)};
}

std::string TunnelRequest::socksRequest() const
{
    std::string request = "\5\1\0"s;
    if (const std::optional<IpAddress> address = IpAddress::parse(m_wanted.host)) {
        request += address->isV4() ? '\1' : '\4';
        request.append(address->bytes.begin() + (address->isV4() ? 12 : 0), address->bytes.end());
    } else {
        request += concat('\3', char(m_wanted.host.size()), m_wanted.host);
    }
    return concat(request, char(m_wanted.port / 256), char(m_wanted.port % 256));
}

Result<TunnelRequest::Progress> TunnelRequest::readSocks()
{
    if (m_received.size() < 2)
        return Progress();
    const int code = std::uint8_t(m_received[1]);
    if (m_stage != Stage::Login && m_received[0] != '\5')
        return proxyError("does not speak SOCKS 5");
    if (m_stage != Stage::Reply) {
        m_received.erase(0, 2);
        if (m_stage == Stage::Method && code == 2 && !m_proxy.user.empty()) {
            m_stage = Stage::Login;
            return Progress{
                concat('\1', char(m_proxy.user.size()), m_proxy.user, char(m_proxy.password.size()), m_proxy.password)};
        }
        if (code != 0)
            return proxyError("wants a user name and password that it accepts");
        m_stage = Stage::Reply;
        return Progress{socksRequest()};
    }
    if (code != 0)
        return proxyError(concat("answered with the SOCKS error ", code));
    if (m_received.size() < 5)
        return Progress();
    const std::size_t size = 6
                             + (m_received[3] == '\1'   ? 4
                                : m_received[3] == '\4' ? 16
                                                        : 1 + std::uint8_t(m_received[4]));
    return m_received.size() < size ? Progress() : Progress{{}, true, m_received.substr(size)};
}

ProxiedRequest::ProxiedRequest(Proxy proxy, Destination wanted)
    : m_proxy(std::move(proxy))
    , m_wanted(std::move(wanted))
{}

Result<std::string> ProxiedRequest::feed(std::string_view bytes)
{
    std::string passed;
    while (!bytes.empty() && m_stage != Stage::Over) {
        if (m_stage == Stage::Body || m_stage == Stage::Chunk) {
            const std::string_view part = bytes.substr(0, m_left);
            passed += part;
            bytes.remove_prefix(part.size());
            m_left -= part.size();
            if (m_left == 0)
                m_stage = m_stage == Stage::Body ? Stage::Over : Stage::ChunkEnd;
            continue;
        }
        const std::string_view part = bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1);
        m_line += part;
        bytes.remove_prefix(part.size());
        if (m_line.size() > maxHeadBytes)
            return notHttp();
        if (!m_line.ends_with('\n'))
            break;
        std::string line = std::exchange(m_line, {});
        line.resize(line.size() - (line.ends_with("\r\n") ? 2 : 1));
        if (std::any_of(line.begin(), line.end(), [](char c) { return std::uint8_t(c) < ' ' && c != '\t'; }))
            return notHttp();
        passed += TRY(passLine(line));
    }
    return passed;
}

Result<std::string> ProxiedRequest::passLine(std::string_view line)
{
    if (m_stage == Stage::RequestLine)
        return passRequestLine(line);
    if (m_stage == Stage::Header)
        return passHeader(line);
    if (m_stage == Stage::ChunkSize) {
        const std::string_view digits = line.substr(0, line.find(';'));
        const std::optional<std::uint64_t> size = digits.size() <= 7 ? unsignedNumber(digits, 16) : std::nullopt;
        if (!size)
            return notHttp();
        m_left = *size;
        m_stage = m_left == 0 ? Stage::Trailer : Stage::Chunk;
        return concat(digits, "\r\n");
    }
    if (!line.empty())
        return m_stage == Stage::Trailer ? Result<std::string>(std::string()) : notHttp();
    m_stage = m_stage == Stage::Trailer ? Stage::Over : Stage::ChunkSize;
    return "\r\n"s;
}

Result<std::string> ProxiedRequest::passRequestLine(std::string_view line)
{
    const std::vector<std::string_view> words = split(line, ' ');
    // A proxy answers TRACE with the request that it got, and so with its own password.
    if (words.size() != 3 || !isToken(words[0]) || asciiLower(words[0]) == "connect" || asciiLower(words[0]) == "trace"
        || !words[1].starts_with('/') || line.find('\t') != std::string_view::npos
        || (words[2] != "HTTP/1.1" && words[2] != "HTTP/1.0"))
        return notHttp();
    m_stage = Stage::Header;
    const std::string host = Authority{m_wanted.host, {}}.text();
    return concat(words[0], " http://", host, words[1], ' ', words[2], "\r\nHost: ", host, "\r\nConnection: close\r\n",
                  authorization(m_proxy));
}

Result<std::string> ProxiedRequest::passHeader(std::string_view line)
{
    if (line.empty()) {
        m_stage = m_framing == Stage::ChunkSize ? Stage::ChunkSize : m_left > 0 ? Stage::Body : Stage::Over;
        return "\r\n"s;
    }
    const std::size_t colon = line.find(':');
    const std::string name = asciiLower(line.substr(0, colon));
    if (colon == std::string_view::npos || !isToken(name))
        return notHttp();
    const std::string_view value = trimmed(line.substr(colon + 1));
    if (name == "host" || name == "connection" || name == "keep-alive" || name == "upgrade"
        || name.starts_with("proxy-"))
        return std::string();
    if (const bool isLength = name == "content-length"; isLength || name == "transfer-encoding") {
        const std::optional<std::uint64_t> length = unsignedNumber(value, 10);
        if (m_framing || (isLength ? !length : asciiLower(value) != "chunked"))
            return notHttp();
        m_framing = isLength ? Stage::Body : Stage::ChunkSize;
        m_left = length.value_or(0);
    }
    return concat(line, "\r\n");
}

Result<std::string> ProxiedAnswer::feed(std::string_view bytes)
{
    if (m_stage != Stage::Head)
        return std::string(m_stage == Stage::Body ? bytes : "");
    m_received += bytes;
    std::string passed;
    for (std::size_t end = 0; (end = m_received.find("\r\n\r\n")) != std::string::npos;) {
        const std::string head = m_received.substr(0, end + 4);
        m_received.erase(0, head.size());
        const std::uint64_t status = statusOf(head);
        if (status == 0)
            return proxyError("does not speak HTTP");
        if (status >= 200) {
            m_stage = status < 400 ? Stage::Body : Stage::Over;
            const std::string rest = std::exchange(m_received, {});
            return passed + (status < 400 ? head + rest : errorWithoutBody(head));
        }
        passed += head;
    }
    if (m_received.size() > maxHeadBytes)
        return proxyError("does not speak HTTP");
    return passed;
}

} // namespace vitrine::relay
