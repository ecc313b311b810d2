#include "boxd/terminal.h"

#include "core/files.h"

#include <array>
#include <cerrno>
#include <sys/ioctl.h>
#include <termios.h>

namespace vitrine::boxd {

Terminal::Terminal(EventLoop &loop, Listener listener)
    : m_loop(loop)
    , m_listener(std::move(listener))
{}

Result<UniqueFd> Terminal::open(const TerminalSize &size)
{
    UniqueFd master(::open("/dev/pts/ptmx", O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
    if (!master && errno == ENOSPC)
        return Error{ErrorCode::NoCapacity, "The box has no terminal left.", "Close one that is no longer needed."};
    int locked = 0;
    TRY(checked(master ? ioctl(master.get(), TIOCSPTLCK, &locked) : -1, "create a terminal"));
    UniqueFd peer =
        TRY(checkedFd(ioctl(master.get(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC), "open the terminal"));
    if (termios modes{}; tcgetattr(peer.get(), &modes) == 0) {
        modes.c_iflag |= IUTF8;
        tcsetattr(peer.get(), TCSANOW, &modes);
    }
    m_peer = TRY(duplicate(peer.get()));
    m_master = std::move(master);
    resize(size);
    setPaused(false);
    return peer;
}

Result<UniqueFd> Terminal::openKeyboard() const
{
    return duplicate(m_master.get());
}

void Terminal::resize(const TerminalSize &size) const
{
    const winsize window{static_cast<unsigned short>(size.rows), static_cast<unsigned short>(size.cols)};
    ioctl(m_master.get(), TIOCSWINSZ, &window);
}

pid_t Terminal::foregroundGroup() const
{
    return tcgetpgrp(m_master.get());
}

void Terminal::setPaused(bool paused)
{
    if (paused)
        m_readable.reset();
    else if (isOpen() && !m_readable)
        m_readable = m_loop.whenReadable(m_master.get(), [this] { drain(); });
}

// The kernel hands out 4 KB at a time, and fails with EIO only after the last byte.
void Terminal::drain()
{
    if (!isOpen())
        return;
    std::array<char, 128 << 10> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t filled = 0;
    ssize_t count = 0;
    while (filled < buffer.size() && (count = read(m_master.get(), buffer.data() + filled, buffer.size() - filled)) > 0)
        filled += count;
    const bool atEnd = count == 0 || (count < 0 && errno != EAGAIN);
    if (filled > 0)
        m_listener.received(OutputStream::Out, {buffer.data(), filled});
    if (!atEnd)
        return;
    m_readable.reset();
    m_master.reset();
    m_listener.closed();
}

} // namespace vitrine::boxd
