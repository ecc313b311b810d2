#include "exec/baseline/comparison.h"

#include "core/text.h"

#include <algorithm>

namespace vitrine::baseline {
namespace {

constexpr std::size_t maxNameCharacters = 300;

using Failures = std::map<TestId, int>;

// Tests that share a name are told apart by a number, and names that are too long by a hash.
std::string shownName(const TestId &id, int occurrence)
{
    const bool isJoined = id.scope.empty() || id.test.empty() || id.test.starts_with("::");
    const std::string whole = concat(id.scope, isJoined ? "" : nameSeparator, id.test);
    std::string name = oneLine(whole, maxNameCharacters);
    if (name.empty())
        name = "(no name)";
    if (name.ends_with("…") && name != whole)
        name += concat(" #", std::hash<std::string>()(whole) % 1000000);
    return occurrence == 1 ? name : concat(name, " (", occurrence, ')');
}

// A run that is cut off may not have said where its last failures were. The other run knows.
Failures withScopesOf(const Failures &other, const Failures &failures)
{
    std::map<std::string_view, const TestId *> onlyOneNamed;
    for (const auto &[id, count] : other) {
        if (const auto [entry, isNew] = onlyOneNamed.emplace(id.test, &id); !isNew)
            entry->second = nullptr;
    }
    Failures completed;
    for (const auto &[id, count] : failures) {
        const auto known = id.scope.empty() ? onlyOneNamed.find(id.test) : onlyOneNamed.end();
        const bool isKnown = known != onlyOneNamed.end() && known->second && !known->second->scope.empty();
        completed[isKnown ? *known->second : id] += count;
    }
    return completed;
}

int countIn(const Failures &failures, const TestId &id)
{
    const auto found = failures.find(id);
    return found == failures.end() ? 0 : found->second;
}

void list(std::vector<std::string> &names, int &count, const TestId &id, int occurrence)
{
    if (std::size_t(++count) <= maxListedTests)
        names.push_back(shownName(id, occurrence));
}

std::string tests(int count)
{
    return concat(count, count == 1 ? " test" : " tests");
}

std::string summaryOf(const TestCounts &counts, const TestRun &mine, const TestRun &baseline)
{
    std::string text;
    if (counts.onlyMine + counts.alreadyFailing + counts.fixedByMine + counts.unconfirmed > 0) {
        text = concat(counts.fixedByMine == 0 ? "No test" : tests(counts.fixedByMine), " fixed, ",
                      counts.onlyMine == 0 ? "none" : concat(counts.onlyMine), " newly failing",
                      counts.alreadyFailing == 0 ? "" : concat(", ", counts.alreadyFailing, " already failing"), '.');
    } else if (mine.doubt().empty() && baseline.doubt().empty()) {
        text = "No failing test in either run.";
    }
    if (!mine.doubt().empty())
        text += concat(" The run with the changes ", mine.doubt(), ": read mineLog.");
    if (counts.unconfirmed > 0) {
        text += concat(' ', tests(counts.unconfirmed), " that failed on the baseline did not run or pass with the ",
                       "changes, and cannot be called fixed: see unconfirmed.");
    }
    if (!baseline.doubt().empty()) {
        text +=
            concat(" The baseline run ", baseline.doubt(),
                   counts.onlyMine > 0 ? ", so what is in onlyMine may have failed before" : "", ": read baselineLog.");
    }
    if (std::size_t(std::max({counts.onlyMine, counts.alreadyFailing, counts.fixedByMine, counts.unconfirmed}))
        > maxListedTests)
        text += concat(" Each list holds its first ", maxListedTests, " names.");
    return std::string(trimmed(text));
}

} // namespace

Comparison compare(const TestRun &mine, const TestRun &baseline)
{
    Comparison result;
    TestCounts &counts = result.counts;
    for (std::size_t runner = 0; runner < mine.findings().size(); ++runner) {
        const Findings &ofMine = mine.findings()[runner];
        const Findings &ofBaseline = baseline.findings()[runner];
        const Failures now = withScopesOf(ofBaseline.failures(), ofMine.failures());
        const Failures earlier = withScopesOf(now, ofBaseline.failures());
        for (const auto &[id, count] : now) {
            for (int occurrence = 1; occurrence <= count; ++occurrence) {
                if (occurrence <= countIn(earlier, id))
                    list(result.alreadyFailing, counts.alreadyFailing, id, occurrence);
                else
                    list(result.onlyMine, counts.onlyMine, id, occurrence);
            }
        }
        for (const auto &[id, count] : earlier) {
            for (int occurrence = countIn(now, id) + 1; occurrence <= count; ++occurrence) {
                if (ofMine.reached(id, occurrence - countIn(now, id)))
                    list(result.fixedByMine, counts.fixedByMine, id, occurrence);
                else
                    list(result.unconfirmed, counts.unconfirmed, id, occurrence);
            }
        }
    }
    result.conclusive = mine.doubt().empty() && baseline.doubt().empty() && counts.unconfirmed == 0;
    result.summary = summaryOf(counts, mine, baseline);
    return result;
}

} // namespace vitrine::baseline
