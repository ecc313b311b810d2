#include "mkimage/file_attributes.h"

#include "isolation/id_space.h"
#include "isolation/privileges.h"

#include <archive.h>
#include <archive_entry.h>
#include <array>
#include <cstring>
#include <endian.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace vitrine {
namespace {

constexpr id_t nobody = boxIdCount - 1;

struct Ownership
{
    explicit Ownership(archive_entry *entry)
        : user(inBox(archive_entry_uid(entry)))
        , group(inBox(archive_entry_gid(entry)))
        , mode(archive_entry_perm(entry) & ~(user == archive_entry_uid(entry) ? 0 : S_ISUID)
               & ~(group == archive_entry_gid(entry) ? 0 : S_ISGID))
    {}

    static id_t inBox(la_int64_t id) { return id >= 0 && id < boxIdCount ? id_t(id) : nobody; }

    uid_t user;
    gid_t group;
    mode_t mode;
};

// Those of the overlay would hide or redirect files. A file system that has none is no reason to refuse the image.
void setExtendedAttributes(int file, archive_entry *entry)
{
    const char *name = nullptr;
    const void *bytes = nullptr;
    std::size_t size = 0;
    for (archive_entry_xattr_reset(entry); archive_entry_xattr_next(entry, &name, &bytes, &size) == ARCHIVE_OK;) {
        const std::string_view key = name ? name : "";
        if (key.starts_with("user.") && !key.starts_with("user.overlay.")) {
            fsetxattr(file, name, bytes, size, 0);
        } else if (key == "security.capability") {
            if (const std::string kept = capabilitiesForBox({static_cast<const char *>(bytes), size}); !kept.empty())
                fsetxattr(file, name, kept.data(), kept.size(), 0);
        }
    }
}

} // namespace

timespec modificationTime(archive_entry *entry)
{
    return {archive_entry_mtime(entry), archive_entry_mtime_nsec(entry)};
}

// In this order, because a change of owner clears the set-id bits and the capabilities.
Result<void> setAttributes(int file, archive_entry *entry)
{
    const Ownership wanted(entry);
    const std::array<timespec, 2> times{modificationTime(entry), modificationTime(entry)};
    TRY(checked(fchown(file, wanted.user, wanted.group), "set its owner"));
    TRY(checked(fchmod(file, wanted.mode), "set its mode"));
    setExtendedAttributes(file, entry);
    return checked(futimens(file, times.data()), "set its time");
}

Result<void> setAttributes(int folder, const char *name, archive_entry *entry)
{
    const Ownership wanted(entry);
    const std::array<timespec, 2> times{modificationTime(entry), modificationTime(entry)};
    TRY(checked(fchownat(folder, name, wanted.user, wanted.group, AT_SYMLINK_NOFOLLOW), "set its owner"));
    if (archive_entry_filetype(entry) != AE_IFLNK)
        TRY(checked(fchmodat(folder, name, wanted.mode, 0), "set its mode"));
    return checked(utimensat(folder, name, times.data(), AT_SYMLINK_NOFOLLOW), "set its time");
}

std::string capabilitiesForBox(std::string_view attribute)
{
    vfs_cap_data data{};
    if (attribute.size() < sizeof data)
        return {};
    std::memcpy(&data, attribute.data(), sizeof data);
    std::uint64_t held = 0;
    for (const int capability : boxCapabilities())
        held |= 1ULL << unsigned(capability);
    data.magic_etc = htole32(VFS_CAP_REVISION_2 | (le32toh(data.magic_etc) & VFS_CAP_FLAGS_EFFECTIVE));
    bool grantsAny = false;
    for (auto &word : data.data) {
        word.permitted &= htole32(std::uint32_t(held));
        word.inheritable &= htole32(std::uint32_t(held));
        grantsAny = grantsAny || word.permitted != 0 || word.inheritable != 0;
        held >>= 32U;
    }
    return grantsAny ? std::string(reinterpret_cast<const char *>(&data), sizeof data) : std::string();
}

} // namespace vitrine
