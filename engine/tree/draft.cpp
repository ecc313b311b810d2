#include "tree/draft.h"

#include "core/files.h"
#include "core/ids.h"
#include "tree/entries.h"

#include <cerrno>
#include <cstdio>

namespace vitrine {

Draft::Draft(int folder, UniqueFd file, std::string name)
    : m_folder(folder)
    , m_file(std::move(file))
    , m_name(std::move(name))
{}

Draft::Draft(Draft &&other) noexcept
    : Draft(other.m_folder, std::move(other.m_file), std::exchange(other.m_name, {}))
{}

Draft::~Draft()
{
    if (!m_name.empty())
        unlinkat(m_folder, m_name.c_str(), 0);
}

Result<Draft> Draft::create(int folder, mode_t mode)
{
    std::string name;
    UniqueFd file(openat(folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
    if (!file && errno == EOPNOTSUPP) {
        name = passingName();
        file.reset(openat(folder, name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode));
    }
    if (!file)
        return reasonOf(errno);
    return Draft(folder, std::move(file), std::move(name));
}

Result<void> Draft::append(std::string_view bytes) const
{
    const Result<void> written = writeAll(fd(), bytes);
    return written ? written : reasonOf(written.error().systemCode);
}

// Before Linux 6.10 the first way needs a capability.
bool Draft::linkAs(const char *name) const
{
    return linkat(fd(), "", m_folder, name, AT_EMPTY_PATH) == 0
           || (errno == ENOENT && linkat(AT_FDCWD, pathOfFd(fd()).c_str(), m_folder, name, AT_SYMLINK_FOLLOW) == 0);
}

Result<void> Draft::commit(const char *name)
{
    if (m_name.empty()) {
        if (linkAs(name))
            return {};
        if (errno != EEXIST)
            return reasonOf(errno);
        m_name = passingName();
        if (!linkAs(m_name.c_str()))
            return reasonOf(errno);
    }
    if (renameat(m_folder, m_name.c_str(), m_folder, name) < 0)
        return reasonOf(errno);
    m_name.clear();
    return {};
}

std::string passingName()
{
    return newId(".vitrine");
}

} // namespace vitrine
