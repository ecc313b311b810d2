#include "cli/verb.h"

#include <algorithm>

namespace vitrine::cli {

std::vector<VerbEntry> listedVerbs()
{
    std::vector<VerbEntry> listed = allVerbs();
    std::erase_if(listed, [](const VerbEntry &verb) { return verb.summary.empty(); });
    std::ranges::sort(listed, {}, &VerbEntry::name);
    return listed;
}

} // namespace vitrine::cli
