#include "boxd/job_output.h"

#include "core/files.h"
#include "core/memory_file.h"
#include "core/text.h"
#include "protocol/boxd_messages.h"

#include <algorithm>

namespace vitrine::boxd {
namespace {

// A little more than the longest tail, so that a cut can see whether it falls inside a character.
constexpr std::size_t keptBytes = maxTailBytes + 4;
constexpr std::size_t maxUnparkedBytes = 1024;
constexpr std::int64_t maxPieceBytes = 192 << 10;
// Beyond this many the rest counts as the last one's stream, so that boxd's memory stays bounded.
constexpr std::size_t maxTurns = 1 << 20;

Error notKept()
{
    return {ErrorCode::NotFound, "The box no longer has this command's complete output.",
            "sandbox_procs still gives its end."};
}

} // namespace

std::size_t unfinishedCharacter(std::string_view bytes)
{
    for (std::size_t length = 1; length <= std::min<std::size_t>(3, bytes.size()); ++length) {
        const auto byte = static_cast<unsigned char>(bytes[bytes.size() - length]);
        if (byte < 0x80 || byte > 0xF4)
            return 0;
        if (byte >= 0xC0)
            return (byte >= 0xF0 ? 4U : byte >= 0xE0 ? 3U : 2U) > length ? length : 0;
    }
    return 0;
}

void JobOutput::End::append(std::string_view more)
{
    total += std::int64_t(more.size());
    more.remove_prefix(more.size() - std::min(more.size(), keptBytes));
    if (bytes.size() + more.size() > keptBytes * 3 / 2)
        bytes.erase(0, bytes.size() + more.size() - keptBytes);
    bytes += more;
}

void JobOutput::append(OutputStream stream, std::string_view bytes)
{
    if (bytes.empty())
        return;
    if (m_turns.size() % 2 != indexOf(stream) && m_turns.size() < maxTurns)
        m_turns.push_back(m_both.total);
    if (m_isWhole && !store(bytes))
        dropFile();
    m_streams[indexOf(stream)].append(bytes);
    m_both.append(bytes);
}

Result<void> JobOutput::store(std::string_view bytes)
{
    if (!m_file && m_both.bytes.size() + bytes.size() <= keptBytes)
        return {};
    TRY(openOwnFile());
    return writeAll(m_file.get(), bytes);
}

Result<void> JobOutput::openOwnFile()
{
    if (m_file)
        return {};
    // It has no name, so no command can remove or alter it, and nothing has to clean it up.
    UniqueFd file = TRY(openFile(std::string(workFolder), O_TMPFILE | O_RDWR | O_EXCL));
    TRY(writeAll(file.get(), m_both.bytes));
    m_file = std::move(file);
    return {};
}

void JobOutput::park()
{
    if (m_both.bytes.size() <= maxUnparkedBytes || !m_isWhole || !openOwnFile())
        return;
    for (End *end : {&m_streams[indexOf(OutputStream::Out)], &m_streams[indexOf(OutputStream::Err)], &m_both}) {
        const off_t at = lseek(m_file.get(), 0, SEEK_CUR);
        if (end->bytes.empty() || !writeAll(m_file.get(), end->bytes))
            continue;
        end->parked = {at, end->bytes.size()};
        std::string().swap(end->bytes);
    }
}

std::string JobOutput::tail(std::optional<OutputStream> stream, std::size_t maxBytes) const
{
    const End &end = endOf(stream);
    std::string parked(end.parked.second, '\0');
    if (!parked.empty() && pread(m_file.get(), parked.data(), parked.size(), end.parked.first) < 0)
        parked.clear();
    return std::string(utf8Tail(parked.empty() ? end.bytes : parked, maxBytes));
}

Result<JobOutput::Piece> JobOutput::read(std::int64_t offset) const
{
    if (offset >= m_both.total)
        return Piece();
    const auto next = std::upper_bound(m_turns.begin(), m_turns.end(), offset);
    const std::int64_t available = (next == m_turns.end() ? m_both.total : *next) - offset;
    const auto size = std::size_t(std::min(available, maxPieceBytes));
    Piece piece{(next - m_turns.begin()) % 2 == 0 ? OutputStream::Out : OutputStream::Err};
    if (const std::int64_t inMemory = offset - (m_both.total - std::int64_t(m_both.bytes.size())); inMemory >= 0) {
        piece.bytes = m_both.bytes.substr(inMemory, size);
    } else {
        piece.bytes.resize(size);
        if (!m_isWhole || pread(m_file.get(), piece.bytes.data(), size, offset) != ssize_t(size))
            return notKept();
    }
    if (available > maxPieceBytes)
        piece.bytes.resize(size - unfinishedCharacter(piece.bytes));
    return piece;
}

Result<UniqueFd> JobOutput::openWhole() const
{
    if (!m_isWhole)
        return notKept();
    return m_file ? duplicate(m_file.get()) : memoryFile(m_both.bytes);
}

void JobOutput::dropFile()
{
    m_isWhole = false;
    if (m_streams[0].parked.second + m_streams[1].parked.second + m_both.parked.second == 0)
        m_file.reset();
    else
        fallocate(m_file.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, m_both.total);
}

} // namespace vitrine::boxd
