// pytest: the FAILED and ERROR lines of its summary, and the line that -v prints for each test.
#include "core/text.h"
#include "exec/baseline/recogniser.h"

#include <set>

namespace vitrine::baseline {
namespace {

constexpr std::pair<std::string_view, Outcome> verdicts[] = {{"FAILED", Outcome::Failed},
                                                             {"ERROR", Outcome::Failed},
                                                             {"PASSED", Outcome::Passed},
                                                             {"SKIPPED", Outcome::Undecided},
                                                             {"XFAIL", Outcome::Undecided}};

// " - " starts the message, but a test's parameters may hold it too.
std::string_view withoutMessage(std::string_view text)
{
    const std::string_view shortest = before(text, " - ");
    if (!holds(shortest, "::") || !holds(shortest.substr(shortest.find("::")), "["))
        return shortest;
    const std::size_t close = text.find("] - ");
    return close == std::string_view::npos ? text : text.substr(0, close + 1);
}

// "2 failed, 3 passed in 0.08s", or "no tests ran in 0.01s"
bool isTotals(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of("= "), text.size()));
    if (!skipNumber(text) && !text.starts_with("no tests ran"))
        return false;
    const std::size_t in = text.rfind(" in ");
    return in != std::string_view::npos && isTiming(before(text.substr(in + 4), " "));
}

class Pytest : public Recogniser
{
public:
    using Recogniser::Recogniser;

    void read(std::string_view text, std::size_t indent) override
    {
        if (indent > 0)
            return;
        if (text.starts_with('=') && holds(text, "= test session starts =")) {
            m_awaitsTotals = true;
        } else if (text.starts_with('=') && holds(text, "= short test summary info =")) {
            m_inSummary = true;
        } else if (text.starts_with("!!!") && (m_awaitsTotals || m_inSummary)) {
            findings().endedEarly = true; // -x, an interrupt, or a file that cannot be collected
        } else if (isTotals(text)) {
            m_awaitsTotals = m_inSummary = false;
            finish();
        } else {
            readTest(text);
        }
    }

    // A test is named twice with -v, and again if its teardown fails.
    void finish() override
    {
        std::set<TestId> failed;
        for (const auto &[id, outcome] : findings().release()) {
            if (failed.insert(id).second)
                findings().add(id, outcome);
        }
        findings().endedEarly |= m_awaitsTotals;
    }

private:
    void readTest(std::string_view text)
    {
        if (text.starts_with("[gw") && holds(text, "%] "))
            text.remove_prefix(text.find("%] ") + 3); // pytest-xdist's worker and progress
        const bool startsWithId = holds(before(text, " "), ".py::");
        for (const auto &[word, outcome] : verdicts) {
            if (std::string_view rest = text; skip(rest, word) && skip(rest, " "))
                return addTest(withoutMessage(rest), outcome);
            const std::size_t at = startsWithId ? text.rfind(concat(' ', word)) : std::string_view::npos;
            if (at != std::string_view::npos && text.find_first_of("]:", at) >= text.size() - 1)
                return addTest(text.substr(0, at), outcome);
        }
    }

    void addTest(std::string_view nodeId, Outcome outcome)
    {
        const std::string_view file = before(nodeId, "::");
        // Outside the summary, ERROR more often starts a line of a log.
        const bool isPlausible = m_inSummary || (file.ends_with(".py") && !holds(file, " "));
        if (!isPlausible || file.empty() || file.starts_with(' ') || file.starts_with('['))
            return;
        TestId id{std::string(file), std::string(nodeId.substr(file.size()))};
        if (outcome == Outcome::Failed)
            findings().hold(std::move(id), outcome);
        else
            findings().add(id, outcome);
    }

    bool m_inSummary = false;
    bool m_awaitsTotals = false;
};

} // namespace

std::unique_ptr<Recogniser> recognisePytest(Findings &findings)
{
    return std::make_unique<Pytest>(findings);
}

} // namespace vitrine::baseline
