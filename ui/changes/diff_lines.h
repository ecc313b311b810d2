// Reads a unified diff into the rows that are shown.
#pragma once

#include <QString>

#include <string_view>
#include <vector>

namespace vitrine::ui {

struct DiffLine
{
    enum Kind { Same, Added, Removed, Gap, Remark };

    Kind kind = Same;
    int oldNumber = 0; // 0: the line is not on that side
    int newNumber = 0;
    QString text;        // safe to show
    int changedFrom = 0; // the part that differs from the line that it replaces, or that replaces it
    int changedTo = 0;
};

// A part of a line that fits the view's width.
struct DiffRow
{
    int line = 0;
    int from = 0;
    int to = 0;
};

// Anything is accepted, since it comes from a box.
std::vector<DiffLine> parseDiff(std::string_view diff);
std::vector<DiffRow> wrapDiff(const std::vector<DiffLine> &lines, int columns);

} // namespace vitrine::ui
