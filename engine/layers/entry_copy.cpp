#include "layers/entry_copy.h"

#include "core/files.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/sendfile.h>
#include <sys/xattr.h>

namespace vitrine {
namespace {

constexpr std::int64_t pieceBytes = 16 << 20;

// What a program in a box stores under this prefix, the kernel files under the prefix twice.
bool isOverlayNote(std::string_view name)
{
    return name.starts_with("user.overlay.") && !name.starts_with("user.overlay.overlay.");
}

// A label is the host's to give.
bool isSecurityLabel(std::string_view name)
{
    return name.starts_with("security.") && name != "security.capability";
}

// The paths lead through /proc/self/fd, so that nothing but the entry itself is looked up.
Result<void> copyExtendedAttributes(const std::string &from, const std::string &to, bool isFromLayers)
{
    std::string names(XATTR_LIST_MAX, '\0');
    std::string value(XATTR_SIZE_MAX, '\0');
    const ssize_t size = listxattr(from.c_str(), names.data(), names.size());
    TRY(checked(size, "list its extended attributes"));
    for (const std::string_view name : split({names.data(), std::size_t(size)}, '\0')) {
        if (isSecurityLabel(name) || (isFromLayers && isOverlayNote(name)))
            continue;
        const std::string key(name);
        const ssize_t length = getxattr(from.c_str(), key.c_str(), value.data(), value.size());
        if (length < 0 || setxattr(to.c_str(), key.c_str(), value.data(), length, 0) < 0)
            return systemError("copy its attribute " + inQuotes(key));
    }
    return {};
}

bool hasExtendedAttributes(int fd)
{
    const ssize_t size = flistxattr(fd, nullptr, 0);
    return size > 0 || (size < 0 && errno == EBADF && listxattr(pathOfFd(fd).c_str(), nullptr, 0) > 0);
}

Result<void> makeLike(EntryPlace from, const struct stat &status, EntryPlace to)
{
    if (!S_ISLNK(status.st_mode))
        return checked(mknodat(to.folder, to.name, (status.st_mode & S_IFMT) | 0600U, status.st_rdev), "create it");
    std::array<char, PATH_MAX + 1> target{};
    TRY(checked(readlinkat(from.folder, from.name, target.data(), target.size() - 1), "read the link"));
    return checked(symlinkat(target.data(), to.folder, to.name), "create the link");
}

Result<UniqueFd> openEntry(EntryPlace place, int flags)
{
    return checkedFd(openat(place.folder, place.name, flags | O_NOFOLLOW | O_CLOEXEC, 0600), "open it");
}

} // namespace

EntryCopier::EntryCopier(bool isFromLayers, std::function<Result<void>(std::int64_t)> willWrite)
    : m_isFromLayers(isFromLayers)
    , m_willWrite(std::move(willWrite))
{}

Result<void> EntryCopier::copy(EntryPlace from, const struct stat &status, EntryPlace to)
{
    if (S_ISREG(status.st_mode))
        return copyFile(from, to);
    TRY(makeLike(from, status, to));
    const UniqueFd original = TRY(openEntry(from, O_PATH));
    const UniqueFd copy = TRY(openEntry(to, O_PATH));
    return copyAttributes(original.get(), status, copy.get());
}

Result<void> EntryCopier::copyFile(EntryPlace from, EntryPlace to)
{
    // Without O_NONBLOCK, a lease on the file or a pipe put in its place would hold the copy up.
    const UniqueFd original = TRY(openEntry(from, O_RDONLY | O_NONBLOCK | O_NOCTTY));
    struct stat status = {};
    if (fstat(original.get(), &status) < 0 || !S_ISREG(status.st_mode))
        return systemError("read it", ENOENT);
    const UniqueFd copy = TRY(openEntry(to, O_WRONLY | O_CREAT | O_EXCL));
    if (status.st_size > 0)
        TRY(copyData(original.get(), status.st_size, copy.get()));
    return copyAttributes(original.get(), status, copy.get());
}

Result<void> EntryCopier::copyData(int from, std::int64_t size, int to)
{
    if (m_triesReflinks) {
        if (ioctl(to, FICLONE, from) == 0)
            return m_hasReflinked = true, Result<void>();
        m_triesReflinks = errno != EOPNOTSUPP && errno != ENOTTY;
    }
    off_t at = 0;
    while (at < size) {
        const off_t start = lseek(from, at, SEEK_DATA);
        if (start < 0 && errno == ENXIO)
            break;
        const off_t hole = start < 0 ? start : lseek(from, start, SEEK_HOLE);
        TRY(checked(hole < 0 ? hole : lseek(to, start, SEEK_SET), "find its data"));
        for (at = start; at < std::min(hole, size);) {
            const std::int64_t piece = std::min(std::min(hole, size) - at, pieceBytes);
            TRY(m_willWrite(piece));
            const ssize_t count = sendfile(to, from, &at, piece);
            TRY(checked(count, "copy its data"));
            if (count == 0) // it has been cut short meanwhile
                return {};
        }
    }
    return at == size ? Result<void>() : checked(ftruncate(to, size), "set its size");
}

// In this order: a change of owner clears set-id bits and capabilities, and an access list changes the mode.
Result<void> EntryCopier::copyAttributes(int from, const struct stat &status, int to) const
{
    TRY(checked(fchownat(to, "", status.st_uid, status.st_gid, AT_EMPTY_PATH), "set its owner"));
    const std::array<timespec, 2> times{status.st_atim, status.st_mtim};
    if (!S_ISLNK(status.st_mode) && hasExtendedAttributes(from))
        TRY(copyExtendedAttributes(pathOfFd(from), pathOfFd(to), m_isFromLayers));
    if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) {
        TRY(checked(fchmod(to, status.st_mode & 07777U), "set its mode"));
        return checked(futimens(to, times.data()), "set its times");
    }
    // The descriptor only names the entry. Its path in /proc leads to that, also if it is a link, and no further.
    if (!S_ISLNK(status.st_mode))
        TRY(checked(chmod(pathOfFd(to).c_str(), status.st_mode & 07777U), "set its mode"));
    return checked(utimensat(AT_FDCWD, pathOfFd(to).c_str(), times.data(), 0), "set its times");
}

} // namespace vitrine
