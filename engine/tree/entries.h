// Reading what is on a disk as the entries of a file stream, without being led elsewhere by a link.
#pragma once

#include "core/unique_fd.h"
#include "protocol/file_stream.h"

#include <sys/stat.h>

namespace vitrine {

using FileStatus = struct stat;

// One name in a folder that is open.
struct Found
{
    std::string_view path; // from the top of the tree
    int folder = -1;
    const char *name = nullptr;
    FileStatus status = {};

    EntryKind kind() const;
    // With a link's target, and without a stamp.
    Entry entry() const;
    // Fails unless it is still a plain file.
    Result<UniqueFd> open() const;
};

// Never 0. The first changes with anything that is done to the file, the second not with its owner or its name.
std::uint64_t stampOf(const FileStatus &status);
std::uint64_t contentStampOf(const FileStatus &status);

// `resolve` holds openat2's RESOLVE_ flags. The error's message is only the reason.
Result<UniqueFd> openResolving(int folder, const char *path, int flags, std::uint64_t resolve);
// Follows no link in any part of the path.
Result<UniqueFd> openWithoutLinks(int folder, const char *path, int flags);
// Likewise, and fails for anything but a plain file, without waiting for a pipe's other end.
Result<UniqueFd> openPlainFile(int folder, const char *path, FileStatus &status);
// "Permission denied", from errno.
Error reasonOf(int code);

// Hands over exactly `size` bytes in pieces. The value is why that was not possible; an error is the taker's.
Result<std::optional<std::string>> readPieces(int file, std::int64_t size, const RecordWriter::Sink &take);
// The entry and its data, ended by a Skipped record if the file cannot be read to its size.
Result<void> sendFile(RecordWriter &out, const Entry &entry, int file);

// Whether `path` is `folder` or is in it.
bool isWithin(std::string_view path, std::string_view folder);
std::string_view lastNameOf(std::string_view path);
std::string pathIn(std::string_view folder, std::string_view name);

} // namespace vitrine
