// What a command has printed, once masked: the ends in memory, and all of it in a file.
#pragma once

#include "core/unique_fd.h"
#include "protocol/procs_types.h"

#include <array>

namespace vitrine::boxd {

// For an array with an entry for each stream.
constexpr std::size_t indexOf(OutputStream stream)
{
    return stream == OutputStream::Out ? 0 : 1;
}

class JobOutput
{
public:
    struct Piece
    {
        OutputStream stream = OutputStream::Out;
        std::string bytes;
    };

    void append(OutputStream stream, std::string_view bytes);

    // Without a stream these two are about both, in the order in which they were printed.
    std::int64_t totalBytes(std::optional<OutputStream> stream = {}) const { return endOf(stream).total; }
    // At most `maxBytes`, and never from the middle of a character.
    std::string tail(std::optional<OutputStream> stream, std::size_t maxBytes) const;

    // These two fail if the disk had no room for the output, or after dropFile().
    // Some of what follows `offset`, ending between characters; empty at the end.
    Result<Piece> read(std::int64_t offset) const;
    Result<UniqueFd> openWhole() const;

    // For output that will not grow again, so that hundreds of results do not take the box's memory: moves the ends to
    // the disk too.
    void park();
    std::int64_t bytesOnDisk() const { return m_file && m_isWhole ? totalBytes() : 0; }
    // Keeps only the ends.
    void dropFile();

private:
    struct End
    {
        void append(std::string_view more);
        std::int64_t total = 0;
        std::string bytes;
        std::pair<std::int64_t, std::size_t> parked; // where `bytes` went in the file, and how many
    };

    const End &endOf(std::optional<OutputStream> stream) const { return stream ? m_streams[indexOf(*stream)] : m_both; }
    Result<void> store(std::string_view bytes);
    Result<void> openOwnFile();

    std::array<End, 2> m_streams;
    End m_both;
    std::vector<std::int64_t> m_turns; // the offsets at which the other stream takes over; stdout has the first turn
    UniqueFd m_file;                   // once m_both no longer holds everything
    bool m_isWhole = true;
};

// How many bytes at the end of `bytes` are the beginning of a character whose rest has not come.
std::size_t unfinishedCharacter(std::string_view bytes);

} // namespace vitrine::boxd
