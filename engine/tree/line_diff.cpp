#include "tree/line_diff.h"

#include "core/text.h"

#include <unordered_map>

namespace vitrine {
namespace {

constexpr int contextLines = 3;
constexpr int maxEdits = 1500; // the search needs memory for the square of this

struct Side
{
    explicit Side(std::string_view text)
    {
        while (!text.empty()) {
            lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
            text.remove_prefix(lines.back().size());
        }
        isKept.resize(lines.size());
    }

    int size() const { return int(lines.size()); }

    std::vector<std::string_view> lines; // each with its line break, so that a missing last one is a difference
    std::vector<bool> isKept;
    // The lines that are left to the search: where each is, and a number that equal lines share.
    std::vector<int> places;
    std::vector<int> numbers;
};

// Keeps the common beginning and end, and spares the search the lines that only one side has.
void narrow(Side &a, Side &b)
{
    int first = 0;
    for (; first < a.size() && first < b.size() && a.lines[first] == b.lines[first]; ++first)
        a.isKept[first] = b.isKept[first] = true;
    int endA = a.size();
    int endB = b.size();
    for (; endA > first && endB > first && a.lines[endA - 1] == b.lines[endB - 1]; --endA, --endB)
        a.isKept[endA - 1] = b.isKept[endB - 1] = true;

    std::unordered_map<std::string_view, std::pair<int, bool>> seen; // its number, and whether b has it too
    for (int line = first; line < endA; ++line)
        seen.try_emplace(a.lines[line], line, false);
    for (int line = first; line < endB; ++line) {
        if (const auto found = seen.find(b.lines[line]); found != seen.end()) {
            found->second.second = true;
            b.places.push_back(line);
            b.numbers.push_back(found->second.first);
        }
    }
    for (int line = first; line < endA; ++line) {
        if (const auto [number, isShared] = seen[a.lines[line]]; isShared) {
            a.places.push_back(line);
            a.numbers.push_back(number);
        }
    }
}

// Myers's algorithm. reach[d][i] is how far into `a` one gets with d edits, of which i are deletions.
void keepCommonLines(Side &a, Side &b)
{
    const auto sizeA = int(a.numbers.size());
    const auto sizeB = int(b.numbers.size());
    std::vector<std::vector<int>> reach;
    const auto deletes = [&reach](int d, int i) { return i == d || (i > 0 && reach[d - 1][i - 1] >= reach[d - 1][i]); };
    const auto startOf = [&](int d, int i) {
        return d == 0 ? 0 : deletes(d, i) ? reach[d - 1][i - 1] + 1 : reach[d - 1][i];
    };
    const auto keepPathTo = [&](int d, int i) {
        for (; d >= 0; --d) {
            for (int x = startOf(d, i); x < reach[d][i]; ++x)
                a.isKept[a.places[x]] = b.isKept[b.places[x - (2 * i - d)]] = true;
            i -= d > 0 && deletes(d, i) ? 1 : 0;
        }
    };
    for (int d = 0; d <= maxEdits; ++d) {
        reach.emplace_back(d + 1);
        for (int i = 0; i <= d; ++i) {
            int x = startOf(d, i);
            int y = x - (2 * i - d);
            for (; x < sizeA && y < sizeB && a.numbers[x] == b.numbers[y]; ++x)
                ++y;
            reach[d][i] = x;
            if (x >= sizeA && y >= sizeB)
                return keepPathTo(d, i);
        }
    }
}

struct Line
{
    char mark = ' ';
    int before = 0; // the lines of each side that come before it
    int after = 0;
    std::string_view text;
};

std::vector<Line> merged(const Side &a, const Side &b)
{
    std::vector<Line> lines;
    for (int x = 0, y = 0; x < a.size() || y < b.size();) {
        const char mark = x < a.size() && !a.isKept[x] ? '-' : y < b.size() && !b.isKept[y] ? '+' : ' ';
        lines.push_back({mark, x, y, mark == '+' ? b.lines[y] : a.lines[x]});
        x += mark == '+' ? 0 : 1;
        y += mark == '-' ? 0 : 1;
    }
    return lines;
}

std::string range(int skipped, int count)
{
    return count == 1 ? concat(skipped + 1) : concat(skipped + (count > 0 ? 1 : 0), ',', count);
}

void addHunk(LineDiff &diff, const std::vector<Line> &lines, int begin, int end)
{
    std::string body;
    int added = 0;
    int deleted = 0;
    for (int i = begin; i < end; ++i) {
        added += lines[i].mark == '+' ? 1 : 0;
        deleted += lines[i].mark == '-' ? 1 : 0;
        body.append(1, lines[i].mark).append(lines[i].text);
        if (!lines[i].text.ends_with('\n'))
            body += "\n\\ No newline at end of file\n";
    }
    diff.hunks += concat("@@ -", range(lines[begin].before, end - begin - added), " +",
                         range(lines[begin].after, end - begin - deleted), " @@\n", body);
    diff.additions += added;
    diff.deletions += deleted;
}

} // namespace

LineDiff diffLines(std::string_view before, std::string_view after)
{
    Side a(before);
    Side b(after);
    narrow(a, b);
    keepCommonLines(a, b);
    const std::vector<Line> lines = merged(a, b);
    const auto count = int(lines.size());

    LineDiff diff;
    for (int first = 0; first < count; ++first) {
        if (lines[first].mark == ' ')
            continue;
        int last = first;
        for (int next = first; next < count && next <= last + 2 * contextLines + 1; ++next)
            last = lines[next].mark == ' ' ? last : next;
        addHunk(diff, lines, std::max(first - contextLines, 0), std::min(last + contextLines + 1, count));
        first = last;
    }
    return diff;
}

} // namespace vitrine
