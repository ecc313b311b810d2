// How this machine reaches an npm registry, read from npm's own settings. The machine need not have npm.
#pragma once

#include <string>
#include <vector>

namespace vitrine {

struct HostNpm
{
    std::string configuration; // in .npmrc's syntax
    std::string certificates;  // PEM, to be trusted besides Node's own
};

HostNpm readHostNpm();

// The lines of an .npmrc that say how to reach the registry, with each ${NAME} replaced by that variable.
std::vector<std::string> registrySettings(std::string_view npmrc);

} // namespace vitrine
