// What the output of one run says about the tests of one runner.
#pragma once

#include <compare>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace vitrine::baseline {

struct TestId
{
    std::string scope; // the package, file or target; empty if the output does not say
    std::string test;  // with its suites; empty for a scope that failed as a whole
    auto
    operator<=>(const TestId &) const = default; // NOLINT(modernize-use-nullptr): about code that the compiler writes
};

enum class Outcome {
    Passed,
    Failed,
    Undecided // skipped, expected to fail, or failed only because a test inside it did
};

// Its memory is bounded, whatever it is told: beyond the bound it forgets, and says so.
class Findings
{
public:
    // `dest` is the synced folder. It and its baseline are dropped from names, so that both runs give the same ones.
    explicit Findings(std::string dest);

    // Holds a test back until its scope is known, or until a better list of the same tests replaces it.
    void hold(TestId id, Outcome outcome);
    struct Held
    {
        TestId id;
        Outcome outcome;
    };
    std::vector<Held> release();
    std::vector<Held> &held() { return m_held; }

    void add(const TestId &id, Outcome outcome);
    // Whether all the tests of a scope had their turn.
    void endScope(std::string_view scope, bool ranToItsEnd);

    // With the number of tests that failed under each name.
    const std::map<TestId, int> &failures() const { return m_failures; }
    // Whether this run would have said so, had a test that failed in the other run failed here too.
    // Of several with one name, it is the `occurrence`th that did not fail here.
    bool reached(const TestId &id, int occurrence) const;
    bool hasBrokenScope() const { return m_hasBrokenScope; }

    bool endedEarly = false;
    bool listsEveryTest = false; // so one that it does not name did not run
    bool overflowed = false;

private:
    enum class Fact { Passed, Undecided, Finished, Broken };

    std::string withoutDest(std::string_view text) const;
    void note(Fact fact, std::string_view scope, std::string_view test = {});
    int timesKnown(Fact fact, std::string_view scope, std::string_view test = {}) const;

    std::string m_dest;
    std::vector<Held> m_held;
    std::size_t m_heldBytes = 0;
    std::map<TestId, int> m_failures;
    std::size_t m_failureBytes = 0;
    std::unordered_map<std::size_t, int> m_facts; // by hash, as a large suite passes many tests
    bool m_hasBrokenScope = false;
};

} // namespace vitrine::baseline
