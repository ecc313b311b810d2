#include "server/http/listener.h"

#include "core/text.h"

#include <array>
#include <cerrno>
#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace vitrine {
namespace {

void setOption(int socket, int level, int option, int value)
{
    setsockopt(socket, level, option, &value, sizeof value);
}

Error listenError(const Authority &address)
{
    Error error = systemError(concat("listen on ", address.text()));
    error.code = error.systemCode == EADDRINUSE ? ErrorCode::Conflict : ErrorCode::InvalidArgument;
    error.hint = "Choose another address with --listen; port 0 picks a free port.";
    return error;
}

} // namespace

Result<ListeningSocket> listenOn(const Authority &address)
{
    const addrinfo wanted{.ai_flags = AI_PASSIVE | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo *found = nullptr;
    if (const int code = getaddrinfo(address.host.c_str(), concat(address.port.value_or(0)).c_str(), &wanted, &found)) {
        return invalidArgument(concat("Cannot listen on ", address.text(), ": ", gai_strerror(code), "."),
                               "Use an address of this machine, such as 127.0.0.1.");
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo *)> owned(found, freeaddrinfo);

    UniqueFd fd(socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (!fd)
        return listenError(address);
    // Accepted sockets inherit these. Keep-alive probes end the streams of a client that vanished without a word.
    setOption(fd.get(), SOL_SOCKET, SO_REUSEADDR, 1);
    setOption(fd.get(), SOL_SOCKET, SO_KEEPALIVE, 1);
    setOption(fd.get(), IPPROTO_TCP, TCP_KEEPIDLE, 60);
    setOption(fd.get(), IPPROTO_TCP, TCP_KEEPINTVL, 10);
    setOption(fd.get(), IPPROTO_TCP, TCP_NODELAY, 1);
    if (bind(fd.get(), found->ai_addr, found->ai_addrlen) != 0 || listen(fd.get(), SOMAXCONN) != 0)
        return listenError(address);

    Authority bound = localAddress(fd.get());
    if (bound.host == "0.0.0.0")
        bound.host = "127.0.0.1";
    else if (bound.host == "::")
        bound.host = "::1";
    return ListeningSocket{std::move(fd), std::move(bound)};
}

bool isLoopbackAddress(std::string_view host)
{
    return host.starts_with("127.") || host == "::1";
}

Authority localAddress(int socket)
{
    sockaddr_storage storage{};
    socklen_t size = sizeof storage;
    auto *address = reinterpret_cast<sockaddr *>(&storage);
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> port{};
    if (getsockname(socket, address, &size) == 0)
        getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(), NI_NUMERICHOST | NI_NUMERICSERV);
    constexpr std::string_view mappedIpv4 = "::ffff:";
    std::string_view name = host.data();
    if (name.starts_with(mappedIpv4))
        name.remove_prefix(mappedIpv4.size());
    return {std::string(name), int(parseInteger(port.data()).value_or(0))};
}

Acceptor::Acceptor(EventLoop &loop, UniqueFd listening, std::function<void(UniqueFd)> accepted)
    : m_loop(loop)
    , m_listening(std::move(listening))
    , m_accepted(std::move(accepted))
{
    watch();
}

void Acceptor::watch()
{
    m_wait = m_loop.whenReadable(m_listening.get(), [this] { accept(); });
}

void Acceptor::accept()
{
    UniqueFd socket(accept4(m_listening.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
    if (socket)
        m_accepted(std::move(socket));
    else if (errno == EMFILE || errno == ENFILE || errno == ENOMEM || errno == ENOBUFS)
        m_wait = m_loop.after(100ms, [this] { watch(); }); // the socket stays readable, and would spin the loop
}

} // namespace vitrine
