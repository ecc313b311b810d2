#include "boxd/output_pipes.h"

#include "boxd/job_output.h"

#include <algorithm>
#include <sys/stat.h>
#include <sys/uio.h>

namespace vitrine::boxd {
namespace {

constexpr std::array streams{OutputStream::Out, OutputStream::Err};
constexpr std::size_t maxLoggedWrites = 4096;
constexpr int maxRounds = 8;
// A pipe holds 16 packets, however small. One that fills up is given more room, but no others, since all boxes share
// one allowance for pipes.
constexpr std::size_t usualPackets = 16;
constexpr int grownBytes = 256 << 10;

// A longer write becomes several packets.
std::size_t packetBytes()
{
    static const auto size = std::size_t(sysconf(_SC_PAGESIZE));
    return size;
}

} // namespace

OutputPipes::OutputPipes(EventLoop &loop, WriteLog &log, Listener listener)
    : m_loop(loop)
    , m_log(log)
    , m_listener(std::move(listener))
{}

Result<UniqueFd> OutputPipes::open(OutputStream stream)
{
    if (!m_scratch.read)
        m_scratch = TRY(makePipe(O_NONBLOCK));
    Pipe pipe = TRY(makePipe(O_DIRECT));
    fchmod(pipe.write.get(), 0666); // a command that changes user can still open /dev/stdout
    ReadEnd &end = m_pipes[indexOf(stream)];
    end.fd = std::move(pipe.read);
    end.logged = m_log.watch(end.fd.get(), [this, stream] {
        if (m_writes.size() < maxLoggedWrites)
            m_writes.push_back(stream);
    });
    setPaused(false);
    return std::move(pipe.write);
}

void OutputPipes::setPaused(bool paused)
{
    for (ReadEnd &end : m_pipes) {
        if (paused)
            end.readable.reset();
        else if (end.fd && !end.readable)
            end.readable = m_loop.whenReadable(end.fd.get(), [this] { pump(); });
    }
}

void OutputPipes::drain()
{
    if (isOpen())
        pump();
}

// The log is read before the pipes, so each logged write has its packet by then. Packets can be ahead of the log; the
// next round brings their entries, unless the kernel's queue overflowed.
void OutputPipes::pump()
{
    const auto isAhead = [this] { return !m_pipes[0].packets.empty() || !m_pipes[1].packets.empty(); };
    for (int round = 0; round == 0 || (isAhead() && round < maxRounds); ++round) {
        m_log.poll();
        if (round > 0 && m_writes.empty())
            break;
        std::array<std::size_t, 2> writes{};
        for (const OutputStream stream : m_writes)
            ++writes[indexOf(stream)];
        // While a command prints to only one stream, which is how large output comes, nothing needs matching.
        const bool isOneStream = !isAhead() && (writes[0] == 0 || writes[1] == 0);
        // The pipe that was written last is emptied last: a command that is waiting for room there would else go on,
        // and find the other still full.
        const std::size_t last = m_writes.empty() ? 1 : indexOf(m_writes.back());
        for (const std::size_t i : {1 - last, last}) {
            const std::size_t bytes = fetch(m_pipes[i], !isOneStream || writes[i] == 0);
            if (writes[i] >= usualPackets || bytes >= usualPackets * packetBytes())
                grow(m_pipes[i]);
        }
        deliverInOrder();
    }
    for (const OutputStream stream : streams) {
        for (auto &packets = m_pipes[indexOf(stream)].packets; !packets.empty(); packets.pop_front())
            deliver(stream, std::move(packets.front()));
    }
    flush();

    for (ReadEnd &end : m_pipes) {
        if (!end.atEnd)
            continue;
        end.readable.reset();
        end.logged.reset();
        end.fd.reset();
    }
    if (isOpen())
        return;
    m_scratch = {};
    m_listener.closed();
}

// Through another pipe, since reading would free this one's slots one by one and let a waiting command write in
// between.
std::size_t OutputPipes::fetch(ReadEnd &end, bool keepPacketsApart)
{
    const ssize_t total =
        end.fd ? splice(end.fd.get(), nullptr, m_scratch.write.get(), nullptr, 1 << 20, SPLICE_F_NONBLOCK) : -1;
    end.atEnd = total == 0;
    std::array<char, grownBytes> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init)
    const iovec into{buffer.data(), buffer.size()};
    for (ssize_t left = total, count = 0; left > 0; left -= count) {
        count = keepPacketsApart ? read(m_scratch.read.get(), buffer.data(), buffer.size())
                                 : vmsplice(m_scratch.read.get(), &into, 1, SPLICE_F_NONBLOCK);
        if (count <= 0)
            break;
        end.packets.emplace_back(buffer.data(), count);
    }
    return std::max<ssize_t>(total, 0);
}

void OutputPipes::grow(ReadEnd &end) const
{
    if (!std::exchange(end.hasGrown, true) && fcntl(m_scratch.read.get(), F_SETPIPE_SZ, grownBytes) > 0)
        fcntl(end.fd.get(), F_SETPIPE_SZ, grownBytes);
}

void OutputPipes::deliverInOrder()
{
    std::array<std::size_t, 2> writesLeft{};
    for (const OutputStream stream : m_writes)
        ++writesLeft[indexOf(stream)];
    for (const OutputStream stream : std::exchange(m_writes, {})) {
        std::deque<std::string> &packets = m_pipes[indexOf(stream)].packets;
        const std::size_t laterWrites = --writesLeft[indexOf(stream)];
        for (bool goesOn = true; goesOn && !packets.empty();) {
            goesOn = packets.front().size() >= packetBytes() && packets.size() - 1 > laterWrites;
            deliver(stream, std::move(packets.front()));
            packets.pop_front();
        }
    }
}

void OutputPipes::deliver(OutputStream stream, std::string bytes)
{
    if (stream != m_runStream)
        flush();
    m_runStream = stream;
    if (m_run.empty())
        m_run = std::move(bytes);
    else
        m_run += bytes;
}

void OutputPipes::flush()
{
    if (!m_run.empty())
        m_listener.received(m_runStream, std::exchange(m_run, {}));
}

} // namespace vitrine::boxd
