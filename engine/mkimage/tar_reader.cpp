#include "mkimage/tar_reader.h"

#include "core/files.h"
#include "core/text.h"
#include "layers/tree_size.h"

#include <archive.h>
#include <archive_entry.h>
#include <array>
#include <zlib.h>

namespace vitrine {
namespace {

constexpr std::size_t blockBytes = 256 << 10;
constexpr std::int64_t checkRoomEvery = 8 << 20;
constexpr std::int64_t bytesPerEntry = 4096; // an empty file takes an inode, and a folder a block
constexpr std::size_t recordBytes = 512;

std::string reasonOf(archive *reader)
{
    const char *reason = archive_error_string(reader);
    return reason ? oneLine(reason, 200) : "it ends too early";
}

} // namespace

Allowance::Allowance(std::int64_t maxBytes, std::int64_t reserveBytes, std::string folder)
    : m_maxBytes(maxBytes)
    , m_reserveBytes(reserveBytes)
    , m_folder(std::move(folder))
{}

Result<void> Allowance::requireWithin(std::int64_t bytes) const
{
    if (bytes <= m_maxBytes)
        return {};
    return Error{ErrorCode::TooLarge, concat("It unpacks to more than ", m_maxBytes >> 20U, " MiB (maxImageMb)."),
                 "Raise that setting if the image really is so large."};
}

Result<void> Allowance::spend(std::int64_t bytes)
{
    TRY(requireWithin(m_spent += bytes));
    if (m_folder.empty() || m_spent < m_nextCheck)
        return {};
    m_nextCheck = m_spent + checkRoomEvery;
    return TRY(DiskSpace::of(m_folder)).requireRoom(m_reserveBytes);
}

TarReader::TarReader(int file, std::string subject, Allowance &allowance)
    : m_file(file)
    , m_subject(std::move(subject))
    , m_allowance(allowance)
    , m_block(blockBytes, '\0')
{}

Result<std::unique_ptr<TarReader>> TarReader::open(int file, std::string subject, Allowance &allowance,
                                                   std::string_view digestLike)
{
    std::unique_ptr<TarReader> reader(new TarReader(file, std::move(subject), allowance));
    if (!digestLike.empty())
        reader->m_digester.emplace(digestLike);
    TRY(reader->openStream());

    const auto supply = [](archive *, void *data, const void **bytes) -> la_ssize_t {
        auto *self = static_cast<TarReader *>(data);
        const Result<std::string_view> block = self->nextBlock();
        if (!block)
            return self->m_streamError = block.error(), -1;
        *bytes = block->data();
        return la_ssize_t(block->size());
    };
    reader->m_tar.reset(archive_read_new(), archive_read_free);
    archive_read_support_format_tar(reader->m_tar.get());
    archive_read_support_format_empty(reader->m_tar.get());
    if (archive_read_open(reader->m_tar.get(), reader.get(), nullptr, supply, nullptr) != ARCHIVE_OK)
        return reader->failure();
    return reader;
}

// Decompression is a stage of its own, so that its output can be counted and hashed. gzip is left to zlib, because
// libarchive does not check its checksum.
Result<void> TarReader::openStream()
{
    std::array<char, 2> magic{};
    TRY(checked(lseek(m_file, 0, SEEK_SET), "read the archive"));
    if (pread(m_file, magic.data(), magic.size(), 0) == 2 && magic[0] == '\x1f' && magic[1] == '\x8b') {
        gzFile opened = gzdopen(dup(m_file), "r");
        if (!opened)
            return systemError("read the archive");
        m_gzip.reset(opened, gzclose);
        gzbuffer(opened, blockBytes / 2);
        return {};
    }
    m_stream.reset(archive_read_new(), archive_read_free);
    archive_read_support_filter_zstd(m_stream.get());
    archive_read_support_filter_xz(m_stream.get());
    archive_read_support_filter_bzip2(m_stream.get());
    archive_read_support_format_raw(m_stream.get());
    archive_read_support_format_empty(m_stream.get());
    archive_entry *whole = nullptr;
    if (archive_read_open_fd(m_stream.get(), m_file, blockBytes) != ARCHIVE_OK)
        return damaged(reasonOf(m_stream.get()));
    const int status = archive_read_next_header(m_stream.get(), &whole);
    m_hasEnded = status == ARCHIVE_EOF;
    return status == ARCHIVE_OK || m_hasEnded ? Result<void>() : damaged(reasonOf(m_stream.get()));
}

Result<std::string_view> TarReader::nextBlock()
{
    if (m_hasEnded)
        return std::string_view();
    const la_ssize_t count = m_gzip ? gzread(m_gzip.get(), m_block.data(), blockBytes)
                                    : archive_read_data(m_stream.get(), m_block.data(), blockBytes);
    int gzipStatus = Z_OK;
    if (m_gzip)
        gzerror(m_gzip.get(), &gzipStatus);
    if (gzipStatus != Z_OK)
        return damaged(gzipStatus == Z_BUF_ERROR ? "it ends too early" : "its gzip data is corrupt");
    if (count < 0)
        return damaged(m_gzip ? "it cannot be read" : reasonOf(m_stream.get()));
    TRY(m_allowance.spend(count));
    const std::string_view block(m_block.data(), count);
    if (m_digester)
        m_digester->add(block);
    m_hasEnded = block.empty();
    if (!m_hasEnded)
        m_endsWithZeros = block.find_first_not_of('\0', count - std::min(block.size(), recordBytes)) == block.npos;
    return block;
}

Error TarReader::damaged(std::string_view reason) const
{
    return invalidArgument(concat(m_subject, " is damaged, or is no tar archive: ", reason, '.'),
                           "Make or download it again.");
}

Error TarReader::failure() const
{
    return m_streamError ? *m_streamError : damaged(reasonOf(m_tar.get()));
}

// A warning is about a name that is not ASCII. In the C locale it is passed on byte for byte, which is what we want.
Result<archive_entry *> TarReader::next()
{
    archive_entry *entry = nullptr;
    const int status = archive_read_next_header(m_tar.get(), &entry);
    if (status == ARCHIVE_EOF && !m_streamError)
        return static_cast<archive_entry *>(nullptr);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return failure();
    m_entrySize = archive_entry_size(entry);
    if (!archive_entry_pathname(entry) || m_entrySize < 0)
        return damaged("an entry has no name or no size");
    TRY(m_allowance.requireWithin(m_entrySize));
    TRY(m_allowance.spend(bytesPerEntry));
    return entry;
}

Result<void> TarReader::copyTo(int file)
{
    la_int64_t written = 0;
    for (;;) {
        const void *bytes = nullptr;
        std::size_t count = 0;
        la_int64_t offset = 0;
        const int status = archive_read_data_block(m_tar.get(), &bytes, &count, &offset);
        if (status == ARCHIVE_EOF)
            break;
        if (status != ARCHIVE_OK)
            return failure();
        if (offset < written || offset > m_entrySize - std::int64_t(count))
            return damaged("a sparse file's map is wrong");
        // Each piece of a sparse file takes a block at least.
        if (offset > written) {
            TRY(m_allowance.spend(bytesPerEntry));
            TRY(checked(lseek(file, offset, SEEK_SET), "write a file"));
        }
        TRY(writeAll(file, {static_cast<const char *>(bytes), count}));
        written = offset + la_int64_t(count);
    }
    return written == m_entrySize ? Result<void>() : checked(ftruncate(file, m_entrySize), "write a file");
}

Result<std::string> TarReader::text(std::size_t maxBytes)
{
    if (std::size_t(m_entrySize) > maxBytes)
        return damaged("its list of images is far too long");
    std::string content(m_entrySize, '\0');
    if (archive_read_data(m_tar.get(), content.data(), content.size()) != m_entrySize)
        return failure();
    return content;
}

Result<std::string> TarReader::finish()
{
    while (!m_hasEnded)
        TRY(nextBlock());
    return m_digester ? m_digester->finish() : std::string();
}

std::int64_t TarReader::position() const
{
    return lseek(m_file, 0, SEEK_CUR);
}

std::optional<std::vector<std::string>> partsOfPath(std::string_view path)
{
    std::vector<std::string> parts;
    for (const std::string_view part : split(path, '/')) {
        if (part == ".." && parts.empty())
            return std::nullopt;
        if (part == "..")
            parts.pop_back();
        else if (part != ".")
            parts.emplace_back(part);
    }
    return parts;
}

} // namespace vitrine
