// Patterns as in .gitignore, from any number of files.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace vitrine {

// Cheap to copy.
class IgnoreRules
{
public:
    // These rules, and the lines of `text`, which outrank them. The lines belong to `folder`, which is empty or ends
    // in a slash. For a file above the tree, `lead` is the way from its folder to the tree, written likewise.
    IgnoreRules with(std::string_view text, std::string_view folder = {}, std::string_view lead = {}) const;
    // Judges the path alone, whatever is said of the folders that it is in. It has to be beneath each `folder`.
    bool ignores(std::string_view path, bool isFolder) const;
    // Also judges those folders, but for the ones in the first `known` bytes of the path.
    bool ignoresAnyOf(std::string_view path, bool isFolder, std::size_t known = 0) const;

private:
    struct Level;
    std::shared_ptr<const Level> m_innermost;
};

} // namespace vitrine
