#include "boxd/job_output.h"

#include "core/files.h"
#include "core/text.h"
#include "protocol/boxd_messages.h"

#include <sys/mman.h>

namespace vitrine::boxd {
namespace {

constexpr std::size_t maxWholeInMemory = 8192;
// A little more than the longest tail, so that a cut can see whether it falls inside a character.
constexpr std::size_t keptPerStream = maxTailBytes + 4;

} // namespace

Result<UniqueFd> memoryFile(std::string_view content)
{
    UniqueFd file = TRY(checkedFd(memfd_create("vitrine", MFD_CLOEXEC), "create a file in memory"));
    TRY(writeAll(file.get(), content));
    lseek(file.get(), 0, SEEK_SET);
    return file;
}

void JobOutput::append(Stream stream, std::string_view bytes)
{
    End &end = m_streams[std::size_t(stream)];
    end.total += std::int64_t(bytes.size());
    const std::string_view last = bytes.substr(bytes.size() - std::min(bytes.size(), keptPerStream));
    if (end.bytes.size() + last.size() > keptPerStream * 3 / 2)
        end.bytes.erase(0, end.bytes.size() + last.size() - keptPerStream);
    end.bytes += last;
    if (m_isWhole && !store(bytes))
        dropFile();
}

Result<void> JobOutput::store(std::string_view bytes)
{
    if (!m_file && m_whole.size() + bytes.size() <= maxWholeInMemory) {
        m_whole += bytes;
        return {};
    }
    if (!m_file) {
        // It has no name, so no command can remove or alter it, and nothing has to clean it up.
        m_file = TRY(openFile(std::string(workFolder), O_TMPFILE | O_RDWR | O_EXCL));
        TRY(writeAll(m_file.get(), std::exchange(m_whole, {})));
    }
    return writeAll(m_file.get(), bytes);
}

std::string_view JobOutput::tail(Stream stream, std::size_t maxBytes) const
{
    return utf8Tail(m_streams[std::size_t(stream)].bytes, maxBytes);
}

Result<UniqueFd> JobOutput::openWhole() const
{
    if (!m_isWhole)
        return Error{ErrorCode::NotFound, "The complete output is no longer kept."};
    return m_file ? duplicate(m_file.get()) : memoryFile(m_whole);
}

void JobOutput::dropFile()
{
    m_isWhole = false;
    m_file.reset();
}

} // namespace vitrine::boxd
