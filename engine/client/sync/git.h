// Asks git about a repository in ways that run none of its hooks, filters or helpers, and fetch nothing.
#pragma once

#include "core/process.h"

namespace vitrine {

// A git that is running. It is ended with this object.
class GitProcess
{
public:
    GitProcess(Child child, UniqueFd output, UniqueFd complaints);
    GitProcess(GitProcess &&) noexcept = default;
    ~GitProcess();

    int output() const { return m_output.get(); }
    // The whole output, or git's complaint.
    Result<std::string> finish();

private:
    Child m_child;
    UniqueFd m_output;
    UniqueFd m_complaints;
};

struct Repository
{
    // The nearest one at or above `folder`, which has no link in it. Only a .git makes one, and no pull writes that.
    static std::optional<Repository> around(const std::string &folder);

    Result<GitProcess> start(const std::vector<std::string> &arguments, std::string_view input = {}) const;
    Result<std::string> ask(const std::vector<std::string> &arguments) const;

    // The text of core.excludesFile, and of info/exclude.
    std::string globalIgnores() const;
    std::string localIgnores() const;
    // Sorted, and from the folder.
    Result<std::vector<std::string>> trackedFiles() const;

    std::string top;
    std::string lead; // from the top to the folder; empty, or ending in a slash
};

} // namespace vitrine
