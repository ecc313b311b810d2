#include "boxd/output_pipes.h"

#include "core/files.h"

#include <sys/stat.h>

namespace vitrine::boxd {

OutputPipes::OutputPipes(EventLoop &loop, Receiver receiver, std::function<void()> closed)
    : m_loop(loop)
    , m_receiver(std::move(receiver))
    , m_closed(std::move(closed))
{}

Result<UniqueFd> OutputPipes::open(Stream stream)
{
    Pipe pipe = TRY(makePipe());
    fchmod(pipe.write.get(), 0666); // a command that changes user can still open /dev/stdout
    setNonBlocking(pipe.read.get());
    ReadEnd &end = m_pipes[std::size_t(stream)];
    end.fd = std::move(pipe.read);
    end.watch = m_loop.whenReadable(end.fd.get(), [this, stream] { read(stream); });
    return std::move(pipe.write);
}

void OutputPipes::drain()
{
    for (const Stream stream : {Stream::Out, Stream::Err}) {
        if (m_pipes[std::size_t(stream)].fd)
            read(stream);
    }
}

void OutputPipes::read(Stream stream)
{
    ReadEnd &end = m_pipes[std::size_t(stream)];
    std::array<char, 256 << 10> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init)
    const ssize_t count = ::read(end.fd.get(), buffer.data(), buffer.size());
    if (count > 0)
        return m_receiver(stream, {buffer.data(), std::size_t(count)});
    if (count < 0)
        return;
    end.watch.reset();
    end.fd.reset();
    if (!isOpen())
        m_closed();
}

} // namespace vitrine::boxd
