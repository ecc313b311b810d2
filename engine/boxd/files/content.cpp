#include "boxd/files/content.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace vitrine::boxd {

struct Content::Hasher
{
    XXH3_state_t state;
};

Content::Content()
    : m_hasher(std::make_unique<Hasher>())
{
    clear();
}

Content::Content(Content &&) noexcept = default;
Content::~Content() = default;

Result<Content> Content::of(const Found &found)
{
    Content content;
    if (found.kind() == EntryKind::Link) {
        content.append(found.entry().target);
        return content;
    }
    const auto take = [&content](std::string_view piece) { return content.append(piece), Result<void>(); };
    if (const auto problem = TRY(readPieces(TRY(found.open()).get(), found.status.st_size, take)))
        return invalidArgument(*problem);
    return content;
}

void Content::clear()
{
    XXH3_64bits_reset(&m_hasher->state);
    m_text.clear();
    m_size = 0;
    m_isBinary = false;
}

void Content::append(std::string_view bytes)
{
    XXH3_64bits_update(&m_hasher->state, bytes.data(), bytes.size());
    m_isBinary = m_isBinary || (m_size <= maxDiffedBytes && bytes.find('\0') != std::string_view::npos);
    m_size += std::int64_t(bytes.size());
    if (text())
        m_text += bytes;
}

std::uint64_t Content::hash() const
{
    return XXH3_64bits_digest(&m_hasher->state);
}

std::optional<std::string_view> Content::text() const
{
    return m_isBinary || m_size > maxDiffedBytes ? std::nullopt : std::optional<std::string_view>(m_text);
}

std::uint64_t hashOf(std::string_view bytes)
{
    return XXH3_64bits(bytes.data(), bytes.size());
}

} // namespace vitrine::boxd
