// Owns a file descriptor.
#pragma once

#include "core/result.h"

#include <unistd.h>

namespace vitrine {

class UniqueFd
{
public:
    UniqueFd() = default;
    explicit UniqueFd(int fd)
        : m_fd(fd)
    {}
    UniqueFd(UniqueFd &&other) noexcept
        : m_fd(other.release())
    {}
    UniqueFd &operator=(UniqueFd &&other) noexcept
    {
        reset(other.release());
        return *this;
    }
    ~UniqueFd() { reset(); }

    explicit operator bool() const { return m_fd >= 0; }
    int get() const { return m_fd; }
    int release() { return std::exchange(m_fd, -1); }
    void reset(int fd = -1)
    {
        if (m_fd >= 0)
            ::close(m_fd);
        m_fd = fd;
    }

private:
    int m_fd = -1;
};

// For a system call that returns a new descriptor.
inline Result<UniqueFd> checkedFd(long fd, std::string_view action)
{
    if (fd < 0)
        return systemError(action);
    return UniqueFd(int(fd));
}

} // namespace vitrine
