// What the ledger remembers of a file's content.
#pragma once

#include "tree/entries.h"

#include <memory>

namespace vitrine::boxd {

constexpr std::int64_t maxDiffedBytes = 1 << 20; // of a file that gets a diff

// Takes a file in pieces. A link's content is its target.
class Content
{
public:
    Content();
    Content(Content &&) noexcept;
    ~Content();

    static Result<Content> of(const Found &found);

    void clear();
    void append(std::string_view bytes);

    std::uint64_t hash() const;
    bool isBinary() const { return m_isBinary; }
    // Nothing for a file that is binary or too large.
    std::optional<std::string_view> text() const;

private:
    struct Hasher;
    std::unique_ptr<Hasher> m_hasher;
    std::string m_text;
    std::int64_t m_size = 0;
    bool m_isBinary = false;
};

std::uint64_t hashOf(std::string_view bytes);

} // namespace vitrine::boxd
