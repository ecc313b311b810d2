// The comparison of a command's failing tests with and without the agent's changes.
#pragma once

#include "core/fields.h"

namespace vitrine {

struct TestCounts
{
    int onlyMine = 0;
    int alreadyFailing = 0;
    int fixedByMine = 0;
    int unconfirmed = 0;
    void describe(Fields &f);
};

// What a step shows of a comparison.
struct TestVerdict
{
    TestCounts counts;
    bool conclusive = false; // both runs reached their end, and every failure has a name
    std::string summary;
    void describe(Fields &f);
};

// The part of a command's result that baseline: true adds. The lists may be cut short; the counts are not.
struct BaselineReport
{
    std::string summary;
    std::optional<TestCounts> counts;
    std::optional<bool> conclusive;
    std::optional<std::vector<std::string>> onlyMine;
    std::optional<std::vector<std::string>> alreadyFailing;
    std::optional<std::vector<std::string>> fixedByMine;
    std::vector<std::string> unconfirmed;
    std::optional<int> baselineExitCode;
    std::string mineLog;
    std::string baselineLog;
    void describe(Fields &f);
};

} // namespace vitrine
