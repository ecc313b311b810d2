// How this machine reaches Debian's archive. apt itself reads its files, so every format that it knows counts.
#pragma once

#include "core/result.h"

namespace vitrine {

// An empty address stands for mmdebstrap's default.
struct Mirrors
{
    std::string main;
    std::string security;
    std::string likelySecurity; // to be preferred if it turns out to exist
};

struct HostApt
{
    Mirrors mirrors;
    std::string configuration; // proxies and the like, in apt.conf's syntax
    std::string logins;        // in auth.conf's syntax
};

// `mirror` is the person's setting, and may be empty.
Result<HostApt> readHostApt(const std::string &mirror);
// The quick part of that: the tools are installed, and `mirror` is well formed. The error's hint is the cure.
Result<void> checkCanBuild(const std::string &mirror);

// Picks Debian's own from lines of "URI SUITE COMPONENT ORIGIN". apt knows an origin only once it has a source's lists.
Mirrors chooseMirrors(std::string_view sources);
// The lines of `apt-config dump` that say how to reach a server, without any that would weaken the check of signatures.
std::string networkConfiguration(std::string_view dump);

} // namespace vitrine
