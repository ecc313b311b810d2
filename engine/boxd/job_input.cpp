#include "boxd/job_input.h"

#include "core/files.h"

#include <cerrno>

namespace vitrine::boxd {

JobInput::JobInput(EventLoop &loop, UniqueFd fd, bool isTerminal)
    : m_loop(loop)
    , m_fd(std::move(fd))
    , m_isTerminal(isTerminal)
{
    setNonBlocking(m_fd.get());
}

void JobInput::write(std::string bytes, bool isLast, std::function<void()> taken)
{
    if (!bytes.empty())
        m_atLineStart = bytes.ends_with('\n') || bytes.ends_with('\r');
    // In the middle of a line, the first Ctrl-D only hands over that line.
    if (isLast && m_isTerminal)
        bytes.append(std::exchange(m_atLineStart, true) ? 1 : 2, '\x04');
    m_pending.push_back({std::move(bytes), isLast && !m_isTerminal, std::move(taken)});
    flush();
}

void JobInput::close()
{
    m_writable.reset();
    m_fd.reset();
    flush();
}

void JobInput::flush()
{
    while (!m_pending.empty()) {
        Pending &next = m_pending.front();
        const ssize_t count = ::write(m_fd.get(), next.bytes.data() + next.sent, next.bytes.size() - next.sent);
        if (count < 0 && errno == EAGAIN) {
            if (!m_writable)
                m_writable = m_loop.whenWritable(m_fd.get(), [this] { flush(); });
            return;
        }
        if (count >= 0 && (next.sent += count) < next.bytes.size())
            continue;
        m_writable.reset();
        if (count < 0 || next.closes)
            m_fd.reset();
        const std::function<void()> taken = std::move(next.taken);
        m_pending.pop_front();
        if (taken)
            taken();
    }
}

} // namespace vitrine::boxd
