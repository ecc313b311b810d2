#include "boxd/readiness.h"

#include "core/text.h"

#include <cerrno>
#include <netinet/in.h>
#include <poll.h>
#include <re2/re2.h>

namespace vitrine::boxd {
namespace {

constexpr std::size_t maxLineBytes = 64 << 10;

// Both kinds of address have the port in the same place.
template<class Address>
bool accepts(int family, Address address)
{
    const UniqueFd probe(socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    const in_port_t port = reinterpret_cast<sockaddr_in *>(&address)->sin_port;
    auto *generic = reinterpret_cast<sockaddr *>(&address);
    socklen_t size = sizeof address;
    if (connect(probe.get(), generic, size) < 0 && errno != EINPROGRESS)
        return false;
    pollfd connected{probe.get(), POLLOUT, 0};
    // A probe that was given the wanted port as its own has connected to itself.
    return poll(&connected, 1, 10) == 1 && connected.revents == POLLOUT && getsockname(probe.get(), generic, &size) == 0
           && reinterpret_cast<sockaddr_in *>(&address)->sin_port != port;
}

bool acceptsOnLoopback(int port)
{
    return accepts(AF_INET, sockaddr_in{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}})
           || accepts(AF_INET6, sockaddr_in6{AF_INET6, htons(port), 0, in6addr_loopback});
}

std::string withoutColours(std::string_view line)
{
    std::string plain;
    for (std::size_t escape = 0; (escape = line.find("\x1b[")) != std::string_view::npos;) {
        plain += line.substr(0, escape);
        line.remove_prefix(std::min(line.find_first_not_of("0123456789;?", escape + 2), line.size() - 1) + 1);
    }
    return plain.append(line);
}

} // namespace

Readiness::Readiness() = default;
Readiness::~Readiness() = default;

Result<void> Readiness::set(const ReadyWhen &conditions)
{
    if ((!conditions.port && conditions.log.empty())
        || (conditions.port == m_conditions.port && conditions.log == m_conditions.log))
        return {};
    std::unique_ptr<re2::RE2> pattern;
    if (!conditions.log.empty()) {
        pattern = std::make_unique<re2::RE2>(conditions.log, re2::RE2::Quiet);
        if (!pattern->ok()) {
            return invalidArgument(concat("\"readyLog\" is not a valid pattern: ", oneLine(pattern->error(), 200), "."),
                                   "Use RE2 syntax, which has no look-around or back-references.");
        }
    }
    m_conditions = conditions;
    m_pattern = std::move(pattern);
    m_scanned = 0;
    m_lines = {};
    m_isReady = false;
    return {};
}

bool Readiness::check(const JobOutput &output, bool mayListen)
{
    m_isReady = m_isReady || (m_pattern && matchesNewOutput(output))
                || (mayListen && m_conditions.port && acceptsOnLoopback(*m_conditions.port));
    return m_isReady;
}

bool Readiness::matchesNewOutput(const JobOutput &output)
{
    while (m_scanned < output.totalBytes()) {
        Result<JobOutput::Piece> piece = output.read(m_scanned);
        m_scanned = piece ? m_scanned + std::int64_t(piece->bytes.size()) : output.totalBytes();
        if (!piece)
            piece = JobOutput::Piece{OutputStream::Out, output.tail({}, maxTailBytes)};
        std::string &line = m_lines[indexOf(piece->stream)];
        // An unfinished line counts too: some servers announce themselves without a newline.
        for (std::string_view rest = piece->bytes; !rest.empty();) {
            const std::size_t end = rest.find_first_of("\r\n");
            line += rest.substr(0, end).substr(0, maxLineBytes - line.size());
            if (!line.empty() && matches(line))
                return true;
            if (end == std::string_view::npos)
                break;
            line.clear();
            rest.remove_prefix(end + 1);
        }
    }
    return false;
}

bool Readiness::matches(std::string_view line) const
{
    return re2::RE2::PartialMatch(withoutColours(line), *m_pattern);
}

} // namespace vitrine::boxd
