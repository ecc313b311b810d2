// Vitest. Its closing FAIL lines name every failure in full; the × lines stand in for a run that did not get that far.
#include "core/text.h"
#include "exec/baseline/recogniser.h"

#include <utility>

namespace vitrine::baseline {
namespace {

constexpr std::string_view ownSeparator = " > ";

// "cart.test.js > cart > adds up", or without the file if that is known.
TestId idOf(std::string_view text, std::string_view file)
{
    if (file.empty() && holds(text, ownSeparator)) {
        file = before(text, ownSeparator);
        text.remove_prefix(file.size() + ownSeparator.size());
    }
    TestId id{std::string(file), {}};
    for (std::string_view suite; (suite = before(text, ownSeparator)).size() < text.size();) {
        id.test.append(suite).append(nameSeparator);
        text.remove_prefix(suite.size() + ownSeparator.size());
    }
    id.test.append(text);
    return id;
}

std::string_view withoutTiming(std::string_view text)
{
    const std::size_t space = text.rfind(' ');
    return space != std::string_view::npos && isTiming(text.substr(space + 1)) ? text.substr(0, space) : text;
}

// The file in "cart.test.js (6 tests | 3 failed) 23ms".
std::optional<std::string_view> fileOfHeading(std::string_view text)
{
    const std::size_t open = text.rfind(" (");
    std::string_view counts = open == std::string_view::npos ? "" : text.substr(open + 2);
    return skipNumber(counts) && counts.starts_with(" test") ? std::optional(text.substr(0, open)) : std::nullopt;
}

class Vitest : public Recogniser
{
public:
    using Recogniser::Recogniser;

    void read(std::string_view text, std::size_t indent) override
    {
        if (indent == 1 && text.starts_with("RUN  v")) {
            finish();
            m_awaitsTotals = true;
        } else if (text.starts_with("Test Files  ")) {
            m_awaitsTotals = false;
            finish();
        } else if (indent == 1 && skip(text, "FAIL  ")) {
            readFailure(trimmed(text));
        } else if (m_inClosingList) {
            return;
        } else if (skip(text, "× ")) {
            findings().hold(idOf(withoutTiming(text), indent > 1 ? m_file : ""), Outcome::Failed);
        } else if (const bool skipped = skip(text, "↓ "); skipped || skip(text, "✓ ") || skip(text, "❯ ")) {
            readOther(text, indent, skipped);
        }
    }

    void finish() override
    {
        addHeld();
        for (const auto &[id, outcome] : std::exchange(m_marked, {})) {
            if (m_awaitsTotals && !findings().failures().contains(id))
                findings().add(id, outcome);
        }
        findings().endedEarly |= m_awaitsTotals;
        m_inClosingList = false;
        m_file.clear();
    }

private:
    void readOther(std::string_view text, std::size_t indent, bool skipped)
    {
        if (const auto file = fileOfHeading(text); file && indent == 1) {
            m_file = *file;
            if (!skipped && !holds(text, " failed"))
                findings().endScope(m_file, true);
        } else if (m_awaitsTotals) {
            findings().add(idOf(withoutTiming(text), indent > 1 ? m_file : ""),
                           skipped ? Outcome::Undecided : Outcome::Passed);
        }
    }

    void readFailure(std::string_view text)
    {
        const bool isWholeFile = text.ends_with(" ]") && !holds(text, ownSeparator);
        if (!isWholeFile && !holds(text, ownSeparator))
            return;
        if (!std::exchange(m_inClosingList, true))
            m_marked = findings().release();
        findings().add(isWholeFile ? TestId{std::string(before(text, " [ ")), {}} : idOf(text, {}), Outcome::Failed);
    }

    std::string m_file;
    std::vector<Findings::Held> m_marked; // with ×, before the closing list began
    bool m_inClosingList = false;
    bool m_awaitsTotals = false;
};

} // namespace

std::unique_ptr<Recogniser> recogniseVitest(Findings &findings)
{
    return std::make_unique<Vitest>(findings);
}

} // namespace vitrine::baseline
