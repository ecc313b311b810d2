// The bytes of a Channel: three 32-bit lengths, a JSON header, then a raw payload. Descriptors travel with the first
// byte.
#pragma once

#include "core/json.h"
#include "core/unique_fd.h"

#include <deque>

namespace vitrine {

// What a message carries besides its fields.
struct Attachments
{
    std::string payload;
    std::vector<UniqueFd> fds;
};

struct Frame
{
    Json header;
    Attachments attached;
};

constexpr std::size_t maxFdsPerFrame = 8;

std::string encodeFrame(const Frame &frame);

// Cuts a byte stream into frames. The stream may come from a box, so every size is checked before it is believed.
class FrameDecoder
{
public:
    explicit FrameDecoder(std::size_t maxFrameBytes)
        : m_maxFrameBytes(maxFrameBytes)
    {}

    Result<void> feed(std::string_view bytes, std::vector<UniqueFd> fds);
    // No frame means that more bytes are needed. After an error the stream is useless.
    Result<std::optional<Frame>> next();

private:
    std::size_t m_maxFrameBytes;
    std::string m_buffer;
    std::size_t m_consumed = 0;
    std::deque<UniqueFd> m_fds;
};

} // namespace vitrine
