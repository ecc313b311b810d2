#include "tree/entries.h"

#include "core/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>

namespace vitrine {
namespace {

// What does not fit in 64 bits of nanoseconds is moved to the nearest time that does.
std::int64_t nanosecondsOf(const timespec &time)
{
    return std::clamp<std::int64_t>(time.tv_sec, -9'000'000'000, 9'000'000'000) * 1'000'000'000 + time.tv_nsec;
}

std::uint64_t mixed(std::initializer_list<std::int64_t> numbers)
{
    std::uint64_t mix = 0;
    for (const std::int64_t number : numbers) {
        mix = (mix ^ std::uint64_t(number)) * 0x9E3779B97F4A7C15U;
        mix ^= mix >> 32U;
    }
    return std::max<std::uint64_t>(mix, 1);
}

} // namespace

EntryKind Found::kind() const
{
    if (S_ISREG(status.st_mode))
        return EntryKind::File;
    if (S_ISDIR(status.st_mode))
        return EntryKind::Folder;
    return S_ISLNK(status.st_mode) ? EntryKind::Link : EntryKind::Other;
}

Entry Found::entry() const
{
    Entry entry{.kind = kind(),
                .mode = status.st_mode & 0777U,
                .size = S_ISREG(status.st_mode) ? status.st_size : 0,
                .mtimeNs = nanosecondsOf(status.st_mtim),
                .path = std::string(path)};
    if (entry.kind == EntryKind::Link) {
        std::array<char, PATH_MAX - 1> target{};
        entry.target.assign(target.data(),
                            std::max<ssize_t>(readlinkat(folder, name, target.data(), target.size()), 0));
    }
    return entry;
}

Result<UniqueFd> Found::open() const
{
    FileStatus now = {};
    return openPlainFile(folder, name, now);
}

std::uint64_t stampOf(const FileStatus &status)
{
    return mixed({std::int64_t(contentStampOf(status)), nanosecondsOf(status.st_ctim)});
}

std::uint64_t contentStampOf(const FileStatus &status)
{
    return mixed({nanosecondsOf(status.st_mtim), status.st_size, std::int64_t(status.st_ino), status.st_mode});
}

Result<UniqueFd> openResolving(int folder, const char *path, int flags, std::uint64_t resolve)
{
    const open_how how{.flags = unsigned(flags | O_CLOEXEC), .resolve = resolve};
    const long fd = TEMP_FAILURE_RETRY(syscall(SYS_openat2, folder, path, &how, sizeof how));
    if (fd < 0)
        return reasonOf(errno);
    return UniqueFd(int(fd));
}

Result<UniqueFd> openWithoutLinks(int folder, const char *path, int flags)
{
    return openResolving(folder, path, flags, RESOLVE_NO_SYMLINKS);
}

Result<UniqueFd> openPlainFile(int folder, const char *path, FileStatus &status)
{
    UniqueFd file = TRY(openWithoutLinks(folder, path, O_RDONLY | O_NONBLOCK | O_NOCTTY));
    if (fstat(file.get(), &status) < 0 || !S_ISREG(status.st_mode))
        return invalidArgument("It is not a plain file");
    return file;
}

Error reasonOf(int code)
{
    Error error = systemError({}, code);
    const char *reason = strerrordesc_np(code);
    error.message = code == ELOOP ? "A link is in the way" : reason ? reason : "Unknown error";
    return error;
}

Result<std::optional<std::string>> readPieces(int file, std::int64_t size, const RecordWriter::Sink &take)
{
    std::string piece(std::min<std::int64_t>(size, dataRecordBytes), '\0');
    while (size > 0) {
        const ssize_t count = TEMP_FAILURE_RETRY(read(file, piece.data(), std::min<std::size_t>(size, piece.size())));
        if (count <= 0)
            return count < 0 ? reasonOf(errno).message : "It shrank while it was being read";
        TRY(take({piece.data(), std::size_t(count)}));
        size -= count;
    }
    return std::nullopt;
}

Result<void> sendFile(RecordWriter &out, const Entry &entry, int file)
{
    TRY(out.add(RecordType::Entry, entry));
    const std::optional<std::string> problem =
        TRY(readPieces(file, entry.size, [&out](std::string_view piece) { return out.add(RecordType::Data, piece); }));
    return problem ? out.skipped(entry.path, *problem) : Result<void>();
}

bool isWithin(std::string_view path, std::string_view folder)
{
    return path.starts_with(folder)
           && (path.size() == folder.size() || path[folder.size()] == '/' || folder.ends_with('/'));
}

std::string_view lastNameOf(std::string_view path)
{
    return path.substr(path.rfind('/') + 1);
}

std::string pathIn(std::string_view folder, std::string_view name)
{
    return concat(folder, folder.empty() || folder.ends_with('/') ? "" : "/", name);
}

} // namespace vitrine
