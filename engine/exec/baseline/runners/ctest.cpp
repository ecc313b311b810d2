// CTest: a line for each test as it ends, then a list of those that failed.
#include "core/text.h"
#include "exec/baseline/recogniser.h"

namespace vitrine::baseline {
namespace {

class Ctest : public Recogniser
{
public:
    using Recogniser::Recogniser;

    void read(std::string_view text, std::size_t indent) override
    {
        if (m_inClosingList && indent > 0)
            return readListed(text);
        if (m_inClosingList)
            finish();
        if (text.starts_with("Test project ")) {
            finish();
            m_awaitsTotals = true;
            m_ended = 0;
        } else if (text == "The following tests FAILED:") {
            m_inClosingList = true;
            findings().release();
        } else if (const auto number = skipNumber(text); !number) {
            return;
        } else if (skip(text, "% tests passed")) {
            m_awaitsTotals = false;
            // With --repeat, a test may pass after it has failed.
            if (number == 100)
                findings().release();
        } else if (skip(text, "/")) {
            readProgress(text);
        }
    }

    void finish() override
    {
        addHeld();
        findings().endedEarly |= m_awaitsTotals;
        m_inClosingList = false;
    }

private:
    // "8 Test #2: adds up .......***Failed    0.00 sec"
    void readProgress(std::string_view text)
    {
        const std::optional<std::int64_t> total = skipNumber(text);
        if (!total || !skip(text, " Test ") || !skip(text = trimmed(text), "#") || !skipNumber(text)
            || !skip(text, ": "))
            return;
        const std::size_t dots = text.rfind(" ..");
        if (dots == std::string_view::npos)
            return;
        const TestId id{{}, std::string(text.substr(0, dots))};
        const std::string_view verdict = text.substr(dots);
        findings().listsEveryTest = ++m_ended >= *total;
        if (holds(verdict, " Passed "))
            findings().add(id, Outcome::Passed);
        else if (holds(verdict, "***Skipped") || holds(verdict, "(Disabled)"))
            findings().add(id, Outcome::Undecided);
        else
            findings().hold(id, Outcome::Failed);
    }

    // "2 - adds up (Failed)", which newer releases follow with the test's labels.
    void readListed(std::string_view text)
    {
        if (skipNumber(text) && skip(text, " - "))
            findings().add({{}, std::string(text.substr(0, text.rfind(" (")))}, Outcome::Failed);
    }

    std::int64_t m_ended = 0;
    bool m_inClosingList = false;
    bool m_awaitsTotals = false;
};

} // namespace

std::unique_ptr<Recogniser> recogniseCtest(Findings &findings)
{
    return std::make_unique<Ctest>(findings);
}

} // namespace vitrine::baseline
