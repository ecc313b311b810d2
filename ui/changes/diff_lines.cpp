#include "ui/changes/diff_lines.h"

#include "ui/text/plain.h"
#include "ui/text/tr.h"

#include <QRegularExpression>

#include <algorithm>

namespace vitrine::ui {
namespace {

QString shown(std::string_view text)
{
    const bool endsInReturn = text.ends_with('\r');
    const QString plain = plainBlock(text.substr(0, text.size() - (endsInReturn ? 1 : 0))).replace('\t', "    ");
    return endsInReturn ? plain + QChar(0x21b5) : plain; // or a change of line ends would look like none
}

void markDifference(DiffLine &before, DiffLine &after)
{
    const QString &a = before.text;
    const QString &b = after.text;
    const auto same = int(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
    const auto sameAtEnd =
        int(std::mismatch(a.rbegin(), a.rend() - same, b.rbegin(), b.rend() - same).first - a.rbegin());
    if (3 * (same + sameAtEnd) < std::max(a.size(), b.size())) // too unlike for it to help
        return;
    for (DiffLine *line : {&before, &after}) {
        line->changedFrom = same;
        line->changedTo = int(line->text.size()) - sameAtEnd;
    }
}

// Where as many lines were added as were removed, each is compared with its counterpart.
void markDifferences(std::vector<DiffLine> &lines)
{
    const auto endOfRun = [&lines](auto from, DiffLine::Kind kind) {
        return std::find_if(from, lines.end(), [kind](const DiffLine &line) { return line.kind != kind; });
    };
    for (auto removed = lines.begin(); removed != lines.end();) {
        const auto added = endOfRun(removed, DiffLine::Removed);
        const auto end = endOfRun(added, DiffLine::Added);
        for (int at = 0; added - removed == end - added && at < end - added; ++at)
            markDifference(removed[at], added[at]);
        removed = std::max(end, removed + 1);
    }
}

// Beyond Latin, Greek and Cyrillic, a character may be as wide as two.
int columnsOf(QChar character)
{
    return character.unicode() < 0x1100 || character.isSurrogate() ? 1 : 2;
}

} // namespace

std::vector<DiffLine> parseDiff(std::string_view diff)
{
    static const QRegularExpression hunk(R"(^@@ -(\d{1,9})(?:,\d+)? \+(\d{1,9})(?:,\d+)? @@)");
    std::vector<DiffLine> lines;
    bool inHunk = false;
    int oldNumber = 0;
    int newNumber = 0;
    while (!diff.empty()) {
        const std::string_view line = diff.substr(0, diff.find('\n'));
        diff.remove_prefix(std::min(diff.size(), line.size() + 1));
        const char sign = line.empty() ? ' ' : line[0];
        const std::string_view rest = line.substr(line.empty() ? 0 : 1);
        if (sign == '@') {
            const QRegularExpressionMatch start = hunk.match(shown(line.substr(0, 80)));
            if (!start.hasMatch())
                continue;
            const int next = start.captured(2).toInt();
            const int skipped = next - std::max(1, inHunk ? newNumber : 1);
            if (skipped > 0)
                lines.push_back({DiffLine::Gap, 0, 0, Tr::tr("%n unchanged line(s)", nullptr, skipped)});
            inHunk = true;
            oldNumber = start.captured(1).toInt();
            newNumber = next;
        } else if (!inHunk) {
            continue; // the file's names, which the view has already
        } else if (sign == '+') {
            lines.push_back({DiffLine::Added, 0, newNumber++, shown(rest)});
        } else if (sign == '-') {
            lines.push_back({DiffLine::Removed, oldNumber++, 0, shown(rest)});
        } else if (sign == '\\') {
            lines.push_back({DiffLine::Remark, 0, 0, Tr::tr("No newline at the end of the file")});
        } else {
            lines.push_back({DiffLine::Same, oldNumber++, newNumber++, shown(rest)});
        }
    }
    markDifferences(lines);
    return lines;
}

std::vector<DiffRow> wrapDiff(const std::vector<DiffLine> &lines, int columns)
{
    std::vector<DiffRow> rows;
    rows.reserve(lines.size());
    for (int line = 0; line < int(lines.size()); ++line) {
        const QStringView text = lines[line].text;
        int from = 0;
        int used = 0;
        for (int at = 0; at < text.size(); ++at) {
            used += columnsOf(text[at]);
            if (used > columns && at > from && !text[at].isLowSurrogate()) {
                rows.push_back({line, from, at});
                from = at;
                used = columnsOf(text[at]);
            }
        }
        rows.push_back({line, from, int(text.size())});
    }
    return rows;
}

} // namespace vitrine::ui
