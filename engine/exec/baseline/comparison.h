// Says which tests the agent's changes broke, and which they fixed.
#pragma once

#include "exec/baseline/test_run.h"
#include "protocol/baseline_types.h"

namespace vitrine::baseline {

constexpr std::size_t maxListedTests = 100;

struct Comparison : TestVerdict
{
    std::vector<std::string> onlyMine;
    std::vector<std::string> alreadyFailing;
    std::vector<std::string> fixedByMine;
    std::vector<std::string> unconfirmed; // failed on the baseline, and neither passed nor failed with the changes
};

// Of two finished runs.
Comparison compare(const TestRun &mine, const TestRun &baseline);

} // namespace vitrine::baseline
