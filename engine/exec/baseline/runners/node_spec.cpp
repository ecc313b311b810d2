// The spec reporter of node --test. Only its closing list of failures says which file each test is in.
#include "exec/baseline/recogniser.h"

#include <algorithm>
#include <utility>

namespace vitrine::baseline {
namespace {

constexpr std::size_t maxCandidates = 64;

class NodeSpec : public Recogniser
{
public:
    using Recogniser::Recogniser;

    void read(std::string_view text, std::size_t indent) override
    {
        if (m_errorIndent && indent > *m_errorIndent)
            return;
        m_errorIndent.reset();
        if (text == "✖ failing tests:") {
            m_inClosingList = true;
        } else if (m_inClosingList && skip(text, "test at ")) {
            m_file = withoutPosition(text);
        } else if (skip(text, "✖ ")) {
            m_errorIndent = indent;
            readFailure(text, indent);
        } else if (skip(text, "▶ ")) {
            endList();
            // Older releases close a suite with the same mark and a timing.
            if (dropTiming(text))
                m_suites.nameAt({}, indent);
            else
                m_suites.open(text, indent);
        } else if (skip(text, "✔ ") && dropTiming(text)) {
            endList();
            ++m_passed;
            m_awaitsTotals = true;
            findings().add({{}, m_suites.nameAt(text, indent)}, Outcome::Passed);
        } else if (skip(text, "ℹ pass ")) {
            m_awaitsTotals = false;
            findings().listsEveryTest = m_passed >= skipNumber(text).value_or(INT64_MAX);
        }
    }

    void finish() override
    {
        addHeld();
        findings().endedEarly = m_awaitsTotals;
    }

private:
    void readFailure(std::string_view text, std::size_t indent)
    {
        std::string_view timed = before(text, ") # ");
        if (timed.size() < text.size() && dropTiming(timed = text.substr(0, timed.size() + 1)))
            return; // it is marked as still to do
        if (std::string_view count = text; !dropTiming(text) && skipNumber(count) && count.starts_with(" problem"))
            return; // ESLint's total
        if (m_inClosingList)
            return placeInFile(text);
        const std::string name = m_suites.nameAt(text, indent);
        const std::vector<Findings::Held> &held = findings().held();
        const bool isParent = !held.empty() && held.back().id.test.starts_with(name + std::string(nameSeparator));
        if (isParent)
            findings().add({{}, name}, Outcome::Undecided);
        else
            findings().hold({{}, name}, Outcome::Failed);
    }

    // The closing list has the failures in the same order, without their suites.
    void placeInFile(std::string_view name)
    {
        std::vector<Findings::Held> &held = findings().held();
        const std::string inSuite = std::string(nameSeparator).append(name);
        const auto last = held.begin() + std::min(held.size(), m_placed + maxCandidates);
        const auto found = std::find_if(held.begin() + m_placed, last, [&](const Findings::Held &test) {
            return test.id.test == name || test.id.test.ends_with(inSuite);
        });
        const bool isWholeFile = !m_file.empty() && (name == m_file || name.ends_with('/' + m_file));
        const std::string file = std::exchange(m_file, {}).substr(0, maxScopeBytes);
        if (found == last)
            return findings().add({file, std::string(isWholeFile ? "" : name)}, Outcome::Failed);
        m_placed = found - held.begin() + 1;
        found->id = {file, isWholeFile ? "" : found->id.test};
    }

    void endList()
    {
        if (!std::exchange(m_inClosingList, false))
            return;
        addHeld();
        m_placed = 0;
    }

    Suites m_suites;
    std::optional<std::size_t> m_errorIndent; // lines that are deeper than a failure are its error
    std::string m_file;
    std::size_t m_placed = 0;
    std::int64_t m_passed = 0;
    bool m_inClosingList = false;
    bool m_awaitsTotals = false;
};

} // namespace

std::unique_ptr<Recogniser> recogniseNodeSpec(Findings &findings)
{
    return std::make_unique<NodeSpec>(findings);
}

} // namespace vitrine::baseline
