// What a command has printed: the end of each stream in memory, and both streams whole in a file.
#pragma once

#include "core/unique_fd.h"

#include <array>
#include <cstdint>

namespace vitrine::boxd {

enum class Stream { Out, Err };

class JobOutput
{
public:
    void append(Stream stream, std::string_view bytes);

    std::int64_t totalBytes() const { return m_streams[0].total + m_streams[1].total; }
    std::int64_t totalBytes(Stream stream) const { return m_streams[std::size_t(stream)].total; }
    // At most `maxBytes`, and never from the middle of a character.
    std::string_view tail(Stream stream, std::size_t maxBytes) const;

    // Both streams in the order in which they arrived. Fails if the disk had no room for them, or after dropFile().
    Result<UniqueFd> openWhole() const;
    std::int64_t bytesOnDisk() const { return m_file ? totalBytes() : 0; }
    void dropFile();

private:
    struct End
    {
        std::int64_t total = 0;
        std::string bytes;
    };

    Result<void> store(std::string_view bytes);

    std::array<End, 2> m_streams;
    std::string m_whole; // until it is large enough for a file
    UniqueFd m_file;
    bool m_isWhole = true;
};

// A file in memory with this content, positioned at its start.
Result<UniqueFd> memoryFile(std::string_view content);

} // namespace vitrine::boxd
