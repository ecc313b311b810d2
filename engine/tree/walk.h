// Visits a tree in the order of its names, as git sees it or whole. It follows no link.
#pragma once

#include "tree/entries.h"
#include "tree/ignore_rules.h"

namespace vitrine {

struct Walk
{
    // A folder that the walk is about to go through. The two paths are empty or end in a slash.
    struct Folder
    {
        std::string prefix;
        std::string repository; // the nearest folder in the tree that has a .git
        IgnoreRules rules;
        bool isIgnored = false; // it is only entered for the tracked files in it
    };

    IgnoreRules exclude;
    bool seesGitFolders = false;

    bool honoursIgnores = false;
    IgnoreRules outerRules;    // those that hold at the top
    std::string globalIgnores; // what a repository further down starts from
    // Asked about what is ignored. A folder counts as tracked if anything in it is.
    std::function<Result<bool>(const Folder &, std::string_view path)> isTracked;

    // For a folder, whether to go into it.
    std::function<Result<bool>(const Found &)> visit;
    // What could not be read. A folder has been visited before.
    std::function<Result<void>(std::string_view path, std::string_view reason)> skip;
    std::function<void(const Folder &)> enter; // optional

    Result<void> run(int top) const;
};

// The text of a file of patterns. Like git, this reads none through a link.
std::string readIgnoreFile(int folder, const char *path);

} // namespace vitrine
