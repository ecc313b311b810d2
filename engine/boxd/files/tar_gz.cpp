#include "boxd/files/tar_gz.h"

#include "tree/entries.h"

#define ZLIB_CONST
#include <zlib.h>

namespace vitrine::boxd {
namespace {

constexpr std::int64_t blockBytes = 512;
constexpr std::size_t nameBytes = 100;

// In octal, or if that does not fit, in base 256.
void putNumber(std::string &header, std::size_t at, std::size_t width, std::uint64_t number)
{
    const bool fits = number >> (3 * (width - 1)) == 0;
    for (std::size_t digit = fits ? width - 1 : width; digit-- > 0; number >>= fits ? 3U : 8U)
        header[at + digit] = fits ? char('0' + (number & 7U)) : char(number);
    if (!fits)
        header[at] = '\x80';
}

std::string headerOf(char type, std::string_view name, const Entry &entry)
{
    std::string header(blockBytes, '\0');
    name.copy(header.data(), nameBytes);
    putNumber(header, 100, 8, entry.mode);
    putNumber(header, 108, 8, 0); // the owner and the group
    putNumber(header, 116, 8, 0);
    putNumber(header, 124, 12, entry.size);
    putNumber(header, 136, 12, std::max<std::int64_t>(entry.mtimeNs / 1'000'000'000, 0));
    header.replace(148, 8, 8, ' ');
    header[156] = type;
    entry.target.copy(&header[157], nameBytes);
    header.replace(257, 7, "ustar  ");
    std::uint64_t sum = 0;
    for (const char byte : header)
        sum += static_cast<unsigned char>(byte);
    header[154] = '\0';
    putNumber(header, 148, 7, sum);
    return header;
}

std::int64_t paddingAfter(std::int64_t size)
{
    return (blockBytes - size % blockBytes) % blockBytes;
}

} // namespace

TarGz::TarGz(RecordWriter::Sink sink)
    : m_sink(std::move(sink))
    , m_stream(std::make_unique<z_stream>())
    , m_block(dataRecordBytes, '\0')
{
    constexpr int withGzipHeader = 16;
    deflateInit2(m_stream.get(), Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + withGzipHeader, 8, Z_DEFAULT_STRATEGY);
}

TarGz::~TarGz()
{
    deflateEnd(m_stream.get());
}

Result<std::optional<std::string>> TarGz::add(const Entry &entry, int file)
{
    const bool isFolder = entry.kind == EntryKind::Folder;
    const std::string name = isFolder ? entry.path + '/' : entry.path;
    TRY(addLongText('K', entry.target));
    TRY(addLongText('L', name));
    TRY(compress(headerOf(isFolder ? '5' : entry.kind == EntryKind::Link ? '2' : '0', name, entry), Z_NO_FLUSH));
    std::int64_t missing = entry.size;
    std::optional<std::string> problem = TRY(readPieces(file, entry.size, [&](std::string_view piece) {
        missing -= std::int64_t(piece.size());
        return compress(piece, Z_NO_FLUSH);
    }));
    TRY(addZeros(missing + paddingAfter(entry.size)));
    return problem;
}

Result<void> TarGz::addLongText(char type, const std::string &text)
{
    if (text.size() <= nameBytes)
        return {};
    const auto size = std::int64_t(text.size()) + 1;
    TRY(compress(headerOf(type, "././@LongLink", {.size = size}) + text, Z_NO_FLUSH));
    return addZeros(1 + paddingAfter(size));
}

Result<void> TarGz::addZeros(std::int64_t count)
{
    for (; count > 0; count -= blockBytes)
        TRY(compress(std::string(std::min(count, blockBytes), '\0'), Z_NO_FLUSH));
    return {};
}

Result<void> TarGz::finish()
{
    TRY(addZeros(2 * blockBytes));
    return compress({}, Z_FINISH);
}

Result<void> TarGz::compress(std::string_view bytes, int flush)
{
    m_stream->next_in = reinterpret_cast<const Bytef *>(bytes.data());
    m_stream->avail_in = bytes.size();
    do {
        m_stream->next_out = reinterpret_cast<Bytef *>(m_block.data());
        m_stream->avail_out = m_block.size();
        if (deflate(m_stream.get(), flush) == Z_STREAM_ERROR)
            return systemError("compress the archive", ENOMEM);
        if (m_stream->avail_out < m_block.size())
            TRY(m_sink({m_block.data(), m_block.size() - m_stream->avail_out}));
    } while (m_stream->avail_out == 0);
    return {};
}

} // namespace vitrine::boxd
