#include "exec/baseline/findings.h"

#include "core/text.h"

#include <utility>

namespace vitrine::baseline {
namespace {

constexpr std::size_t maxTextBytes = 8 << 20;
constexpr std::size_t maxFacts = 250000;
// Well below a line's limit, so that where a line was cut, which varies with its test's number, does not show.
constexpr std::size_t maxNameBytes = 4 << 10;

std::size_t sizeOf(const TestId &id)
{
    return sizeof(TestId) + id.scope.size() + id.test.size();
}

std::size_t keyOf(int fact, std::string_view scope, std::string_view test)
{
    return std::hash<std::string>()(concat(fact, scope, '\n', test));
}

} // namespace

Findings::Findings(std::string dest)
    : m_dest(std::move(dest))
{}

void Findings::hold(TestId id, Outcome outcome)
{
    // Passes only confirm, so they leave room for the failures that may follow them.
    if (m_heldBytes > (outcome == Outcome::Passed ? maxTextBytes / 2 : maxTextBytes)) {
        overflowed = true;
        return;
    }
    m_heldBytes += sizeOf(id);
    m_held.push_back({std::move(id), outcome});
}

std::vector<Findings::Held> Findings::release()
{
    m_heldBytes = 0;
    return std::exchange(m_held, {});
}

void Findings::add(const TestId &id, Outcome outcome)
{
    TestId plain{withoutDest(id.scope), withoutDest(id.test)};
    if (outcome != Outcome::Failed)
        return note(outcome == Outcome::Passed ? Fact::Passed : Fact::Undecided, plain.scope, plain.test);
    if (plain.test.empty())
        endScope(id.scope, false);
    if (m_failureBytes > maxTextBytes) {
        overflowed = true;
        return;
    }
    m_failureBytes += sizeOf(plain);
    ++m_failures[std::move(plain)];
}

void Findings::endScope(std::string_view scope, bool ranToItsEnd)
{
    m_hasBrokenScope |= !ranToItsEnd;
    note(ranToItsEnd ? Fact::Finished : Fact::Broken, withoutDest(scope));
}

bool Findings::reached(const TestId &id, int occurrence) const
{
    if (timesKnown(Fact::Passed, id.scope, id.test) >= occurrence)
        return true;
    if (timesKnown(Fact::Undecided, id.scope, id.test) > 0 || timesKnown(Fact::Broken, id.scope) > 0 || overflowed)
        return false;
    // Some runners name a test's file only when it fails.
    if (timesKnown(Fact::Undecided, {}, id.test) > 0)
        return false;
    if (timesKnown(Fact::Passed, {}, id.test) >= occurrence)
        return true;
    if (listsEveryTest && !id.test.empty())
        return false;
    return timesKnown(Fact::Finished, id.scope) > 0 || !endedEarly;
}

std::string Findings::withoutDest(std::string_view text) const
{
    constexpr std::string_view suffix = "-baseline";
    std::string out;
    for (std::size_t at = 0; !m_dest.empty() && (at = text.find(m_dest)) != std::string_view::npos;) {
        out += text.substr(0, at);
        text.remove_prefix(at + m_dest.size());
        if (text.starts_with(suffix))
            text.remove_prefix(suffix.size());
        if (text.starts_with('/'))
            text.remove_prefix(1);
        else
            out += m_dest;
    }
    return out.append(text).substr(0, maxNameBytes);
}

void Findings::note(Fact fact, std::string_view scope, std::string_view test)
{
    if (m_facts.size() < maxFacts)
        ++m_facts[keyOf(int(fact), scope, test)];
    else
        overflowed = true;
}

int Findings::timesKnown(Fact fact, std::string_view scope, std::string_view test) const
{
    const auto found = m_facts.find(keyOf(int(fact), scope, test));
    return found == m_facts.end() ? 0 : found->second;
}

} // namespace vitrine::baseline
