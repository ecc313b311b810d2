// Jest. Under each file's PASS or FAIL line come its tests with --verbose, then a ● heading for each failure.
#include "core/text.h"
#include "exec/baseline/recogniser.h"

namespace vitrine::baseline {
namespace {

// Vitest and Go print FAIL too, and a test may print anything.
bool isScript(std::string_view path)
{
    const std::string_view extension = path.substr(path.rfind('.') + 1);
    for (const std::string_view known : {"js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"}) {
        if (extension == known)
            return !holds(path, " > ");
    }
    return false;
}

class Jest : public Recogniser
{
public:
    using Recogniser::Recogniser;

    void read(std::string_view text, std::size_t indent) override
    {
        if (indent <= 1 && (text.starts_with("FAIL ") || text.starts_with("PASS "))) {
            readFile(trimmed(text.substr(4)), text.starts_with('F'));
        } else if (text == "Summary of all failing tests") {
            endFile();
            m_inSummary = m_sawFailedFile;
        } else if (text.starts_with("Test Suites: ")) {
            endFile();
            findings().endedEarly |= holds(text, " of "); // --bail
            m_inSummary = m_sawFailedFile = m_awaitsTotals = false;
        } else if (!m_inSummary) {
            readInFile(text, indent);
        }
    }

    void finish() override
    {
        // The output ends inside a file's report, perhaps before some of its headings.
        std::erase_if(findings().held(),
                      [this](const auto &test) { return m_sawHeading && findings().failures().contains(test.id); });
        if (m_fileFailed && !m_sawHeading && findings().held().empty())
            findings().add({m_file, {}}, Outcome::Failed);
        addHeld();
        findings().endedEarly |= m_awaitsTotals;
    }

private:
    void readFile(std::string_view path, bool failed)
    {
        if (path.ends_with(')'))
            path = path.substr(0, path.rfind(" (")); // its time, and its heap's size
        if (m_inSummary || !isScript(path))
            return;
        endFile();
        skip(path, "./");
        m_file = path;
        m_fileFailed = failed;
        m_sawFailedFile |= failed;
        m_awaitsTotals = true;
    }

    void readInFile(std::string_view text, std::size_t indent)
    {
        if (m_fileFailed && indent == 2 && skip(text, "● ")) {
            if (text == "Console")
                return;
            m_sawHeading = true;
            findings().add({m_file, std::string(text == "Test suite failed to run" ? "" : text)}, Outcome::Failed);
        } else if (m_sawHeading) {
            return;
        } else if (const bool failed = skip(text, "✕ "); failed || (!m_file.empty() && skip(text, "✓ "))) {
            dropTiming(text);
            const TestId id{m_file, m_suites.nameAt(text, indent)};
            if (failed)
                findings().hold(id, Outcome::Failed);
            else
                findings().add(id, Outcome::Passed);
        } else if (skip(text, "○ skipped ")) {
            findings().add({m_file, m_suites.nameAt(text, indent)}, Outcome::Undecided);
        } else if (!m_file.empty() && indent >= 2) {
            m_suites.open(text, indent);
        }
    }

    // The ✕ lines count only where a filter has removed the headings.
    void endFile()
    {
        if (m_sawHeading)
            findings().release();
        else if (m_fileFailed && findings().held().empty())
            findings().add({m_file, {}}, Outcome::Failed);
        addHeld();
        if (!m_file.empty())
            findings().endScope(m_file, true);
        m_file.clear();
        m_suites = {};
        m_fileFailed = m_sawHeading = false;
    }

    std::string m_file;
    Suites m_suites;
    bool m_fileFailed = false;
    bool m_sawHeading = false;
    bool m_sawFailedFile = false;
    bool m_inSummary = false; // it repeats the failures of a long run
    bool m_awaitsTotals = false;
};

} // namespace

std::unique_ptr<Recogniser> recogniseJest(Findings &findings)
{
    return std::make_unique<Jest>(findings);
}

} // namespace vitrine::baseline
