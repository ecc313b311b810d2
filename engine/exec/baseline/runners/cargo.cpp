// cargo test. Cargo names each target on standard error, and the target's own program reports on standard output.
#include "core/text.h"
#include "exec/baseline/recogniser.h"

#include <utility>

namespace vitrine::baseline {
namespace {

// From "unittests src/lib.rs (target/debug/deps/app-71ce70495b798487)". Every crate of a workspace has a src/lib.rs.
std::string targetOf(std::string_view text)
{
    const bool isCrate = skip(text, "unittests ");
    const std::string_view source = before(text, " (");
    const std::string_view program = before(text.substr(text.rfind('/') + 1), "-");
    return isCrate ? concat(program, " (", source, ')') : std::string(source);
}

// An example in the documentation is named after its line, which any edit above it moves.
std::string nameOf(std::string_view text)
{
    for (const std::string_view mode : {" - should panic", " - compile fail", " - compile"})
        dropEnd(text, mode);
    return std::string(trimmed(text.ends_with(')') ? text.substr(0, text.rfind(" (line ")) : text));
}

class Cargo : public Recogniser
{
public:
    using Recogniser::Recogniser;

    void read(std::string_view text, std::size_t indent) override
    {
        if (m_inClosingList && indent == 4 && !text.starts_with("Running "))
            return findings().hold({{}, nameOf(text)}, Outcome::Failed);
        if (indent > 0 && skip(text, "Running ")) {
            m_nextTarget = targetOf(text);
        } else if (indent > 0 && text.starts_with("Doc-tests ")) {
            m_nextTarget = text;
        } else if (indent > 0) {
            return;
        } else if (skip(text, "error: ")) {
            readError(text);
        } else {
            readProgram(text);
        }
    }

    void finish() override
    {
        endTarget();
        findings().endedEarly |= m_stoppedAtFailure;
    }

private:
    void readError(std::string_view text)
    {
        if (text.starts_with("could not compile ")) {
            findings().endedEarly = true;
        } else if (const std::size_t flags = text.find("to rerun pass `"); flags != std::string_view::npos) {
            // With --quiet this is all that tells the targets apart.
            if (m_target.empty())
                m_target = before(text.substr(text.find('`', flags) + 1), "`");
            m_stoppedAtFailure = true;
        } else if (skipNumber(text) && text.starts_with(" target")) {
            m_stoppedAtFailure = false; // --no-fail-fast ran them all
        }
    }

    void readProgram(std::string_view text)
    {
        if (std::string_view rest = text; skip(rest, "running ") && skipNumber(rest) && rest.starts_with(" test")) {
            endTarget();
            m_target = std::exchange(m_nextTarget, {});
            m_isRunning = m_hasBegun = true;
        } else if (text.starts_with("test result: ")) {
            m_isRunning = m_inClosingList = false;
        } else if (text == "failures:" && m_isRunning) {
            // The first such line heads what the failures printed, and the second their names.
            m_inClosingList = std::exchange(m_sawOutputs, true);
            if (m_inClosingList)
                findings().release();
        } else if (m_sawOutputs && m_isRunning) {
            return;
        } else if (dropEnd(text, " --- FAILED")) {
            findings().hold({{}, nameOf(text)}, Outcome::Failed);
        } else if (skip(text, "test ") && holds(text, " ... ")) {
            const std::string name = nameOf(before(text, " ... "));
            if (text.ends_with(" ... FAILED"))
                findings().hold({{}, name}, Outcome::Failed);
            else if (text.ends_with(" ... ok") || holds(text, " ... ignored"))
                findings().add({m_target, name}, text.ends_with(" ... ok") ? Outcome::Passed : Outcome::Undecided);
        }
    }

    void endTarget()
    {
        const std::vector<Findings::Held> failed = findings().release();
        for (const auto &[id, outcome] : failed)
            findings().add({m_target, id.test}, outcome);
        if (m_isRunning && failed.empty() && !m_target.empty())
            findings().add({m_target, {}}, Outcome::Failed);
        if (m_hasBegun && (m_isRunning || !m_target.empty()))
            findings().endScope(m_target, !m_isRunning);
        findings().endedEarly |= m_isRunning && m_target.empty();
        m_isRunning = m_hasBegun = m_sawOutputs = m_inClosingList = false;
    }

    std::string m_nextTarget;
    std::string m_target;
    bool m_hasBegun = false;
    bool m_isRunning = false;
    bool m_sawOutputs = false;
    bool m_inClosingList = false;
    bool m_stoppedAtFailure = false;
};

} // namespace

std::unique_ptr<Recogniser> recogniseCargo(Findings &findings)
{
    return std::make_unique<Cargo>(findings);
}

} // namespace vitrine::baseline
