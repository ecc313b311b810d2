#include "protocol/frames.h"

#include <cstring>

namespace vitrine {
namespace {

struct Lengths
{
    std::uint32_t header;
    std::uint32_t payload;
    std::uint32_t fds;
};

Error broken(const char *why)
{
    return {ErrorCode::Unavailable, std::string("A helper program sent ") + why + "."};
}

} // namespace

std::string encodeFrame(const Frame &frame)
{
    const std::string header = frame.header.dump();
    const Lengths lengths{std::uint32_t(header.size()), std::uint32_t(frame.attached.payload.size()),
                          std::uint32_t(frame.attached.fds.size())};
    std::string bytes;
    bytes.reserve(sizeof lengths + header.size() + frame.attached.payload.size());
    bytes.append(reinterpret_cast<const char *>(&lengths), sizeof lengths)
        .append(header)
        .append(frame.attached.payload);
    return bytes;
}

Result<void> FrameDecoder::feed(std::string_view bytes, std::vector<UniqueFd> fds)
{
    if (m_fds.size() + fds.size() > 2 * maxFdsPerFrame)
        return broken("descriptors that no message asked for");
    for (UniqueFd &fd : fds)
        m_fds.push_back(std::move(fd));
    m_buffer.erase(0, std::exchange(m_consumed, 0));
    m_buffer.append(bytes);
    return {};
}

Result<std::optional<Frame>> FrameDecoder::next()
{
    const std::string_view rest = std::string_view(m_buffer).substr(m_consumed);
    Lengths lengths{};
    if (rest.size() < sizeof lengths)
        return std::nullopt;
    std::memcpy(&lengths, rest.data(), sizeof lengths);
    const std::size_t size = sizeof lengths + std::size_t{lengths.header} + lengths.payload;
    if (size > m_maxFrameBytes || lengths.fds > maxFdsPerFrame)
        return broken("a message that is too large");
    if (rest.size() < size)
        return std::nullopt;
    Result<Json> header = Json::parse(rest.substr(sizeof lengths, lengths.header));
    if (!header || !header->isObject() || m_fds.size() < lengths.fds)
        return broken("a malformed message");

    Frame frame{header.take(), {std::string(rest.substr(size - lengths.payload, lengths.payload)), {}}};
    for (std::uint32_t i = 0; i < lengths.fds; ++i) {
        frame.attached.fds.push_back(std::move(m_fds.front()));
        m_fds.pop_front();
    }
    m_consumed += size;
    if (m_consumed == m_buffer.size()) {
        std::string().swap(m_buffer); // an idle channel holds no memory
        m_consumed = 0;
    }
    return frame;
}

} // namespace vitrine
