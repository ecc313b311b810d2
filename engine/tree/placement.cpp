#include "tree/placement.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <sys/sendfile.h>

namespace vitrine {
namespace {

Result<void> orReason(long returned)
{
    return returned < 0 ? reasonOf(errno) : Result<void>();
}

std::array<timespec, 2> timesOf(const Entry &entry)
{
    constexpr std::int64_t second = 1'000'000'000;
    const std::int64_t rest = (entry.mtimeNs % second + second) % second;
    return {{{0, UTIME_OMIT}, {entry.mtimeNs / second - (entry.mtimeNs < 0 && rest > 0 ? 1 : 0), rest}}};
}

} // namespace

Placement::Placement(const Found &place, const Entry &entry, Manner manner)
    : m_place(place)
    , m_entry(entry)
    , m_manner(manner)
    , m_status(place.status)
{
    if (entry.kind == EntryKind::File && place.kind() == EntryKind::File && place.status.st_size == entry.size
        && (place.status.st_mode & 0777U) == entry.mode) {
        if (Result<UniqueFd> twin = place.open())
            m_twin = twin.take();
    }
}

bool Placement::continuesAlike(std::string_view bytes) const
{
    std::string present(bytes.size(), '\0');
    return pread(m_twin.get(), present.data(), present.size(), m_alikeBytes) == ssize_t(bytes.size())
           && present == bytes;
}

Result<void> Placement::append(std::string_view bytes)
{
    if (m_twin && continuesAlike(bytes)) {
        m_alikeBytes += std::int64_t(bytes.size());
        return {};
    }
    if (m_manner.onlyCompares)
        return m_twin.reset(), Result<void>();
    if (!m_draft)
        TRY(startDraft());
    return m_draft->append(bytes);
}

Result<void> Placement::startDraft()
{
    const UniqueFd twin = std::move(m_twin);
    m_draft.emplace(TRY(Draft::create(m_place.folder, m_entry.mode)));
    for (off_t copied = 0; copied < m_alikeBytes;) {
        const ssize_t count = sendfile(m_draft->fd(), twin.get(), &copied, m_alikeBytes - copied);
        if (count <= 0)
            return count < 0 ? reasonOf(errno) : invalidArgument("It changed while it was being replaced");
    }
    return {};
}

Result<Outcome> Placement::finish()
{
    const bool isFolder = m_entry.kind == EntryKind::Folder;
    const bool isSameKind = exists() && m_place.kind() == m_entry.kind;
    const bool isSameFolder =
        isFolder && (!m_manner.updatesFolderModes || (m_place.status.st_mode & 0777U) == m_entry.mode);
    const bool isSameLink = m_entry.kind == EntryKind::Link && m_place.entry().target == m_entry.target;
    if (isSameKind && (m_twin || isSameFolder || isSameLink))
        return Outcome::Same;
    if (!m_manner.onlyCompares) {
        if (exists() && isFolder != (m_place.kind() == EntryKind::Folder))
            TRY(makeRoom());
        TRY(isFolder ? placeFolder() : m_entry.kind == EntryKind::Link ? placeLink() : placeFile());
    }
    return exists() ? Outcome::Replaced : Outcome::Created;
}

Result<void> Placement::makeRoom() const
{
    const bool isFolder = m_place.kind() == EntryKind::Folder;
    if (m_manner.replacesOtherKinds && unlinkat(m_place.folder, m_place.name, isFolder ? AT_REMOVEDIR : 0) == 0)
        return {};
    if (isFolder)
        return invalidArgument("A folder is in the way");
    return invalidArgument(m_place.kind() == EntryKind::Link ? "A link is in the way" : "A file is in the way");
}

// A file that replaces another has the present time, or a build tool could take its older products for up to date.
Result<void> Placement::placeFile()
{
    if (!m_draft)
        TRY(startDraft());
    const int file = m_draft->fd();
    if (exists())
        std::ignore = fchown(file, m_place.status.st_uid, m_place.status.st_gid);
    else if (m_entry.mtimeNs != 0)
        futimens(file, timesOf(m_entry).data());
    TRY(m_draft->commit(m_place.name));
    TRY(orReason(fstat(file, &m_status)));
    // The umask took some bits. A file system without modes refuses, and that is no reason to lose the file.
    if ((m_status.st_mode & 0777U) != m_entry.mode && fchmod(file, m_entry.mode) == 0)
        TRY(orReason(fstat(file, &m_status)));
    return {};
}

Result<void> Placement::placeLink()
{
    const std::string name = passingName();
    TRY(orReason(symlinkat(m_entry.target.c_str(), m_place.folder, name.c_str())));
    if (renameat(m_place.folder, name.c_str(), m_place.folder, m_place.name) < 0) {
        const Error reason = reasonOf(errno);
        unlinkat(m_place.folder, name.c_str(), 0);
        return reason;
    }
    return orReason(fstatat(m_place.folder, m_place.name, &m_status, AT_SYMLINK_NOFOLLOW));
}

Result<void> Placement::placeFolder()
{
    if (mkdirat(m_place.folder, m_place.name, m_entry.mode) < 0 && errno != EEXIST)
        return reasonOf(errno);
    const UniqueFd folder = TRY(openWithoutLinks(m_place.folder, m_place.name, O_RDONLY | O_DIRECTORY));
    if (m_manner.updatesFolderModes && exists())
        TRY(orReason(fchmod(folder.get(), m_entry.mode)));
    return orReason(fstat(folder.get(), &m_status));
}

} // namespace vitrine
