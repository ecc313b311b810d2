// Reads a tar archive that may be compressed, damaged or endless. For a confined process only.
#pragma once

#include "core/result.h"
#include "images/digest.h"

#include <cstdint>

struct archive;
struct archive_entry;
struct gzFile_s;

namespace vitrine {

// How much may be unpacked.
class Allowance
{
public:
    // Without a `folder` nothing is written, so the disk's room does not matter.
    Allowance(std::int64_t maxBytes, std::int64_t reserveBytes = 0, std::string folder = {});

    Result<void> spend(std::int64_t bytes);
    Result<void> requireWithin(std::int64_t bytes) const;

private:
    std::int64_t m_maxBytes;
    std::int64_t m_reserveBytes;
    std::string m_folder;
    std::int64_t m_spent = 0;
    std::int64_t m_nextCheck = 0;
};

class TarReader
{
public:
    // Reads `file` from its start. `subject` begins a sentence about it: "Layer 2". With `digestLike`, finish() gives
    // the digest of the uncompressed bytes.
    static Result<std::unique_ptr<TarReader>> open(int file, std::string subject, Allowance &allowance,
                                                   std::string_view digestLike = {});

    // Null at the end.
    Result<archive_entry *> next();
    // These two are about the entry that next() gave.
    Result<void> copyTo(int file);
    Result<std::string> text(std::size_t maxBytes);
    // Reads what follows the last entry, which is where a compressed stream has its checksum.
    Result<std::string> finish();

    bool endsWithZeros() const { return m_endsWithZeros; }
    // Of the file.
    std::int64_t position() const;
    Error damaged(std::string_view reason) const;

private:
    TarReader(int file, std::string subject, Allowance &allowance);
    Result<void> openStream();
    Result<std::string_view> nextBlock();
    Error failure() const;

    int m_file;
    std::string m_subject;
    Allowance &m_allowance;
    std::optional<Digester> m_digester;
    std::string m_block;
    std::optional<Error> m_streamError;
    std::int64_t m_entrySize = 0;
    bool m_endsWithZeros = false;
    bool m_hasEnded = false;
    std::shared_ptr<gzFile_s> m_gzip;
    std::shared_ptr<archive> m_stream;
    std::shared_ptr<archive> m_tar;
};

// The parts of an entry's path, without "." and "..". Nothing if it climbs out of the archive. A path that starts with
// a slash starts at the archive's top.
std::optional<std::vector<std::string>> partsOfPath(std::string_view path);

} // namespace vitrine
