// What is said to the machine's proxy, as bytes in and bytes out.
#pragma once

#include "relay/policy.h"

namespace vitrine::relay {

// Asks for a tunnel, with HTTP's CONNECT or with SOCKS 5.
class TunnelRequest
{
public:
    struct Progress
    {
        std::string send;
        bool isOpen = false;
        std::string early; // what came through the tunnel along with the proxy's answer
    };

    TunnelRequest(Proxy proxy, Destination wanted);

    std::string greeting() const;
    // An error's message continues "the proxy ". It is Forbidden when an HTTP proxy allows no tunnel to that port.
    Result<Progress> feed(std::string_view bytes);

private:
    enum class Stage { Method, Login, Reply };

    Result<Progress> readHttp();
    Result<Progress> readSocks();
    std::string socksRequest() const;

    Proxy m_proxy;
    Destination m_wanted;
    Stage m_stage = Stage::Method;
    std::string m_received;
};

// Most proxies allow no tunnel to port 80, and want the request itself. This readdresses one request to the destination
// that the policy has passed, and lets nothing after it through: the proxy would take that for any other destination.
class ProxiedRequest
{
public:
    ProxiedRequest(Proxy proxy, Destination wanted);

    Result<std::string> feed(std::string_view bytes);

private:
    enum class Stage { RequestLine, Header, Body, ChunkSize, Chunk, ChunkEnd, Trailer, Over };

    Result<std::string> passLine(std::string_view line);
    Result<std::string> passRequestLine(std::string_view line);
    Result<std::string> passHeader(std::string_view line);

    Proxy m_proxy;
    Destination m_wanted;
    Stage m_stage = Stage::RequestLine;
    std::string m_line;
    std::optional<Stage> m_framing; // Body or ChunkSize, once a header has said which
    std::uint64_t m_left = 0;       // of the body or the chunk
};

// A proxy's error page may quote the request, and so the password, and nothing tells it from the server's own. This
// passes on the answer to a ProxiedRequest, with a text in place of the body of any error.
class ProxiedAnswer
{
public:
    Result<std::string> feed(std::string_view bytes);

private:
    enum class Stage { Head, Body, Over };

    Stage m_stage = Stage::Head;
    std::string m_received;
};

} // namespace vitrine::relay
