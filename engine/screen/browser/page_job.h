// What to run in a box for a picture of a page, and how to read what comes back. None of that is trusted.
#pragma once

#include "protocol/box_types.h"
#include "protocol/boxd_messages.h"
#include "protocol/page_types.h"

namespace vitrine {

struct PageOrder
{
    bool isTab = false; // otherwise a new browser opens the url
    PageOptions options;
};

struct PageShot
{
    std::string png; // not yet checked
    std::vector<std::string> pageErrors;
    std::vector<std::string> warnings;
};

constexpr std::int64_t maxPageShotBytes = 48 << 20;

// `screen` gives the sides of the viewport that the order leaves open.
Result<boxd::StartJob> planPageJob(const PageOrder &order, const ScreenSize &screen);
// `output` is all that the job printed.
Result<PageShot> readPageShot(const boxd::JobEnd &end, std::string output);

} // namespace vitrine
