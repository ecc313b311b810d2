#include "boxd/output_pipes.h"

#include "boxd/job_output.h"

#include <sys/stat.h>

namespace vitrine::boxd {
namespace {

constexpr std::array streams{OutputStream::Out, OutputStream::Err};
constexpr std::size_t maxLoggedWrites = 4096;
constexpr int maxRounds = 8;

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
    if (!m_log.scratch().read)
        return systemError("create a pipe");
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
        for (ReadEnd &end : m_pipes)
            fetch(end);
        deliverInOrder();
    }
    for (const OutputStream stream : streams) {
        for (const std::string &packet : std::exchange(m_pipes[indexOf(stream)].packets, {}))
            deliver(stream, packet);
    }
    flush();

    for (ReadEnd &end : m_pipes) {
        if (!end.atEnd)
            continue;
        end.readable.reset();
        end.logged.reset();
        end.fd.reset();
    }
    if (!isOpen())
        m_listener.closed();
}

// A read would free the pipe's slots one by one, and let a waiting command write in between.
void OutputPipes::fetch(ReadEnd &end)
{
    if (!end.fd)
        return;
    std::array<char, 64 << 10> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init)
    const Pipe &scratch = m_log.scratch();
    ssize_t left = splice(end.fd.get(), nullptr, scratch.write.get(), nullptr, 1 << 20, SPLICE_F_NONBLOCK);
    end.atEnd = left == 0;
    while (left > 0) {
        const ssize_t count = read(scratch.read.get(), buffer.data(), buffer.size());
        if (count <= 0)
            return;
        end.packets.emplace_back(buffer.data(), count);
        left -= count;
    }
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
            deliver(stream, packets.front());
            goesOn = packets.front().size() >= packetBytes() && packets.size() - 1 > laterWrites;
            packets.pop_front();
        }
    }
}

void OutputPipes::deliver(OutputStream stream, std::string_view bytes)
{
    if (stream != m_runStream)
        flush();
    m_runStream = stream;
    m_run += bytes;
}

void OutputPipes::flush()
{
    if (!m_run.empty())
        m_listener.received(m_runStream, std::exchange(m_run, {}));
}

} // namespace vitrine::boxd
