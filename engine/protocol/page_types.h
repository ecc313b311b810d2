// The arguments of sandbox_shot that are about a page in a browser.
#pragma once

#include "core/fields.h"

namespace vitrine {

constexpr int maxPageWidth = 3840;
constexpr int maxViewportHeight = 2160;
constexpr int maxPageHeight = 16384;

struct PageOptions
{
    std::string url;
    std::optional<int> width;
    std::optional<int> height;
    bool fullPage = false;
    std::string waitFor;
    int stableMs = 0;
    void describe(Fields &f);

    bool operator==(const PageOptions &) const = default;
};

} // namespace vitrine
