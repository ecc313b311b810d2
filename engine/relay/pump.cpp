#include "relay/pump.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <linux/sock_diag.h>
#include <sys/socket.h>

namespace vitrine::relay {
namespace {

constexpr std::int64_t pipeBytes = 1 << 20;
constexpr std::int64_t smallestTurnBytes = 16 << 10;

// About as much as the socket will take at once, so that little is ever left over to be held in this process.
std::size_t roomIn(int socket)
{
    std::array<std::uint32_t, SK_MEMINFO_VARS> memory{};
    socklen_t size = sizeof memory;
    getsockopt(socket, SOL_SOCKET, SO_MEMINFO, memory.data(), &size);
    const std::int64_t room = std::int64_t{memory[SK_MEMINFO_SNDBUF]} - memory[SK_MEMINFO_WMEM_QUEUED];
    return std::clamp(room * 7 / 8, smallestTurnBytes, pipeBytes);
}

} // namespace

Result<Pipe> makeSplicePipe()
{
    Pipe pipe = TRY(makePipe(O_NONBLOCK));
    fcntl(pipe.write.get(), F_SETPIPE_SZ, int(pipeBytes)); // a smaller one is only slower
    return pipe;
}

Pump::Pump(EventLoop &loop, const Pipe &pipe, int from, int to, Options options)
    : m_loop(loop)
    , m_pipe(pipe)
    , m_from(from)
    , m_to(to)
    , m_options(std::move(options))
    , m_backlog(std::move(m_options.first))
{
    if (m_backlog.empty())
        awaitBytes();
    else
        awaitRoom();
}

void Pump::awaitBytes()
{
    m_watch = m_loop.whenReadable(m_from, [this] { m_options.filter ? copy() : splice(); });
}

void Pump::awaitRoom()
{
    m_watch = m_loop.whenWritable(m_to, [this] { flush(); });
}

void Pump::splice()
{
    const ssize_t taken = ::splice(m_from, nullptr, m_pipe.write.get(), nullptr, roomIn(m_to), SPLICE_F_NONBLOCK);
    if (taken < 0 && errno != EAGAIN)
        return end(End::Broken);
    // splice() stops for good at an urgent byte, and may then look as it does at the end.
    if (taken <= 0)
        return copy();
    m_options.moved(taken);
    const ssize_t given = ::splice(m_pipe.read.get(), nullptr, m_to, nullptr, taken, SPLICE_F_NONBLOCK);
    if (given == taken)
        return;
    m_backlog.resize(taken - std::max<ssize_t>(given, 0));
    // Whatever happens, no byte may stay in the pipe, where another box's connection would get it.
    if (read(m_pipe.read.get(), m_backlog.data(), m_backlog.size()) != ssize_t(m_backlog.size()))
        std::abort();
    awaitRoom();
}

void Pump::copy()
{
    std::array<char, smallestTurnBytes> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init)
    const ssize_t count = recv(m_from, buffer.data(), buffer.size(), 0);
    if (count < 0 && errno == EAGAIN)
        return;
    if (count < 0)
        return end(End::Broken);
    if (count == 0) {
        shutdown(m_to, SHUT_WR);
        return end(End::Finished);
    }
    m_options.moved(count);
    const std::string_view bytes(buffer.data(), count);
    Result<std::string> passed = m_options.filter ? m_options.filter(bytes) : std::string(bytes);
    if (!passed)
        return end(End::Broken);
    m_backlog = passed.take();
    if (!m_backlog.empty())
        awaitRoom();
}

void Pump::flush()
{
    const ssize_t count = send(m_to, m_backlog.data(), m_backlog.size(), MSG_NOSIGNAL);
    // What the receiver said before it went, such as why, is still to be passed on by the other pump.
    if (count < 0 && errno != EAGAIN)
        return end(End::Finished);
    m_backlog.erase(0, std::max<ssize_t>(count, 0));
    if (!m_backlog.empty())
        return;
    m_backlog.shrink_to_fit();
    awaitBytes();
}

void Pump::end(End how)
{
    m_watch.reset();
    std::exchange(m_options.ended, nullptr)(how);
}

} // namespace vitrine::relay
