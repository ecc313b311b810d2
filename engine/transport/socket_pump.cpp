#include "transport/socket_pump.h"

#include <cerrno>
#include <sys/socket.h>

namespace vitrine {
namespace {

using Next = PumpEnd::Next;

// A fast stream then gives way to the loop's other work.
constexpr int roundsPerTurn = 16;

PumpEnd::Progress progressOf(ssize_t count, Next whenBlocked)
{
    if (count > 0)
        return {Next::Go, std::size_t(count)};
    return {count < 0 && (errno == EAGAIN || errno == EINTR) ? whenBlocked : Next::Ended};
}

} // namespace

PumpEnd::Progress PumpEnd::read(std::span<char> room)
{
    return progressOf(recv(fd(), room.data(), room.size(), MSG_DONTWAIT), Next::WhenReadable);
}

PumpEnd::Progress PumpEnd::write(std::string_view bytes)
{
    return progressOf(send(fd(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL), Next::WhenWritable);
}

void PumpEnd::finishWriting()
{
    shutdown(fd(), SHUT_WR);
}

SocketPump::SocketPump(EventLoop &loop, Side one, Side other, std::function<void()> ended)
    : m_loop(loop)
    , m_flows{Flow{std::move(one)}, Flow{std::move(other)}}
    , m_ended(std::move(ended))
    , m_timer(loop.after(0ms, [this] { turn(); }))
{}

void SocketPump::turn()
{
    auto &[one, other] = m_flows;
    one.wanted = other.wanted = {};
    const bool oneHasMore = advance(one, other);
    const bool otherHasMore = advance(other, one);
    watch(one);
    watch(other);
    m_timer.reset();
    if (oneHasMore || otherHasMore)
        m_timer = m_loop.after(0ms, [this] { turn(); });
    else if (one.hasEnded || other.hasEnded)
        m_timer = m_loop.after(one.hasEnded && other.hasEnded ? 0ms : linger, m_ended);
}

// Whether it could go on at once. TLS may hold bytes back that no event announces.
bool SocketPump::advance(Flow &from, Flow &to)
{
    std::string &held = from.source.received;
    std::array<char, 65536> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int round = 0; round < roundsPerTurn && !from.hasEnded; ++round) {
        const bool reads = from.passedOn == held.size();
        const auto [next, bytes] =
            reads ? from.source.end->read(block) : to.source.end->write(std::string_view(held).substr(from.passedOn));
        if (next == Next::Ended) {
            from.hasEnded = true;
            to.source.end->finishWriting();
        } else if (next != Next::Go) {
            (reads ? from : to).wanted[next == Next::WhenWritable ? 1 : 0] = true;
            return false;
        } else if (reads) {
            held.assign(block.data(), bytes);
            from.passedOn = 0;
            if (from.source.spoke)
                from.source.spoke();
        } else {
            from.passedOn += bytes;
        }
    }
    return !from.hasEnded;
}

void SocketPump::watch(Flow &flow)
{
    for (const int kind : {0, 1}) {
        const auto watchFor = kind == 0 ? &EventLoop::whenReadable : &EventLoop::whenWritable;
        if (!flow.wanted[kind])
            flow.watches[kind].reset();
        else if (!flow.watches[kind])
            flow.watches[kind] = (m_loop.*watchFor)(flow.source.end->fd(), [this] { turn(); });
    }
}

} // namespace vitrine
