// TAP, which node --test prints when its output is not a terminal. A block of YAML follows each test.
#include "exec/baseline/recogniser.h"

namespace vitrine::baseline {
namespace {

std::string unescaped(std::string_view text)
{
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool escapes = text[at] == '\\' && at + 1 < text.size() && (text[at + 1] == '#' || text[at + 1] == '\\');
        out += text[escapes ? ++at : at];
    }
    return out;
}

class Tap : public Recogniser
{
public:
    using Recogniser::Recogniser;

    void read(std::string_view text, std::size_t indent) override
    {
        if (quotes(indent))
            return indent == *m_blockIndent ? readDetail(text) : void();
        m_blockIndent.reset();
        if (m_test && text == "---" && indent > 0) {
            m_blockIndent = indent;
            return;
        }
        addTest();
        if (skip(text, "# Subtest: ")) {
            m_suites.open(unescaped(text), indent);
        } else if (skip(text, "not ok ")) {
            readTest(text, indent, Outcome::Failed);
        } else if (skip(text, "ok ")) {
            readTest(text, indent, Outcome::Passed);
        } else if (indent == 0) {
            readFrame(text);
        }
    }

    void finish() override
    {
        addTest();
        findings().endedEarly |= m_awaitsPlan;
    }

    bool quotes(std::size_t indent) const override { return m_blockIndent && indent >= *m_blockIndent; }

private:
    void readFrame(std::string_view text)
    {
        if (text.starts_with("TAP version ")) {
            findings().endedEarly |= m_awaitsPlan;
            m_awaitsPlan = true;
        } else if (text.starts_with("1..")) {
            m_awaitsPlan = false;
        } else if (text.starts_with("Bail out!")) {
            findings().endedEarly = true;
        } else if (skip(text, "# pass ")) {
            findings().listsEveryTest = m_passed >= skipNumber(text).value_or(INT64_MAX);
        }
    }

    void readTest(std::string_view text, std::size_t indent, Outcome outcome)
    {
        const std::string_view numbered = text;
        if (!skipNumber(text) || !(text.empty() || skip(text, " ")))
            return;
        skip(text, "- ");
        const std::string_view name = before(text, " # ");
        const std::string_view directive = text.substr(name.size());
        for (const std::string_view word : {" # SKIP", " # TODO", " # skip", " # todo"}) {
            if (directive.starts_with(word))
                outcome = Outcome::Undecided;
        }
        m_passed += outcome == Outcome::Passed ? 1 : 0;
        m_test = {{{}, m_suites.nameAt(unescaped(name.empty() ? numbered : name), indent)}, outcome};
    }

    void readDetail(std::string_view text)
    {
        if (text == "...") {
            m_blockIndent.reset();
        } else if (text == "failureType: 'subtestsFailed'") {
            m_test->outcome = Outcome::Undecided;
        } else if (skip(text, "location: ") && text.size() > 2) {
            m_test->id.scope = withoutPosition(text.substr(1, text.size() - 2));
        }
    }

    void addTest()
    {
        if (!m_test)
            return;
        // A file that fails outside its tests is reported as a test with the file's name.
        TestId &id = m_test->id;
        if (id.scope == id.test || id.scope.ends_with('/' + id.test))
            id.test.clear();
        findings().add(id, m_test->outcome);
        m_test.reset();
    }

    Suites m_suites;
    std::optional<Findings::Held> m_test; // until its block has been read
    std::optional<std::size_t> m_blockIndent;
    std::int64_t m_passed = 0;
    bool m_awaitsPlan = false;
};

} // namespace

std::unique_ptr<Recogniser> recogniseTap(Findings &findings)
{
    return std::make_unique<Tap>(findings);
}

} // namespace vitrine::baseline
