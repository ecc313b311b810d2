// Replaces secrets' values in text with ****.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vitrine {

class Masks
{
public:
    static constexpr std::string_view replacement = "****";
    static constexpr std::size_t minCharacters = 8;

    // A value of several lines is masked line by line. A line shorter than minCharacters is not masked.
    void add(std::string_view value);
    bool isEmpty() const { return m_values.empty(); }
    // Values that overlap become one replacement.
    std::string apply(std::string_view text) const;

private:
    friend class MaskedStream;
    std::vector<std::string> m_values;
};

// The same for text that arrives in pieces: what it returns, joined, does not depend on where they were cut.
class MaskedStream
{
public:
    // Holds back an end that could be the beginning of a value, unless `isLast`.
    std::string feed(const Masks &masks, std::string_view piece, bool isLast = false);

private:
    std::string m_held;
    std::size_t m_covered = 0; // how much of m_held the last replacement already stands for
};

// Whether a setting's name says that it is an address or a mode, whose value stays visible.
bool isVisibleSetting(std::string_view name);

} // namespace vitrine
