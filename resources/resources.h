// The files of this folder, as the build compiled them into the program.
#pragma once

#include <string_view>
#include <vector>

namespace vitrine {

struct Resource
{
    std::string_view path; // relative to resources/
    std::string_view content;
};

const std::vector<Resource> &allResources();

// Empty when there is no such file.
inline std::string_view resource(std::string_view path)
{
    for (const Resource &entry : allResources()) {
        if (entry.path == path)
            return entry.content;
    }
    return {};
}

} // namespace vitrine
