// A path that a caller names, as the box resolves it.
#pragma once

#include "tree/walk.h"

namespace vitrine::boxd {

class Ledger;

struct Place
{
    // Follows the box's links, but not those of /proc to a process's descriptors. The kernel's own trees are refused.
    static Result<Place> ofAny(const std::string &named);
    static Result<Place> ofExisting(const std::string &named);

    bool isFolder() const { return S_ISDIR(status.st_mode); }
    Found found() const;
    // Makes a missing folder, with its parents.
    Result<void> makeFolder();

    // A walk from here that leaves out Vitrine's own files.
    Walk walk(std::string_view exclude = {}) const;
    // One that also leaves out what the box's .gitignore files name, and dependencies, unless they were synced.
    Walk walkOfSources(Ledger &ledger, std::string_view exclude = {}) const;

    std::string path; // with no link in it, and beneath /work if it is beneath /workspace
    UniqueFd fd;      // none if nothing is there
    FileStatus status = {};
};

} // namespace vitrine::boxd
