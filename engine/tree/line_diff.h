// The difference between two texts, line by line.
#pragma once

#include <string>
#include <string_view>

namespace vitrine {

struct LineDiff
{
    std::string hunks; // in the unified format, without the two lines that name the files
    int additions = 0;
    int deletions = 0;
};

// The shortest there is, unless thousands of lines have moved: then a correct but longer one, in bounded time.
LineDiff diffLines(std::string_view before, std::string_view after);

} // namespace vitrine
