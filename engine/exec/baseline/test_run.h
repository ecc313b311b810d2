// Picks the tests out of one run's output, as it streams past, whichever runners printed it.
#pragma once

#include "exec/baseline/plain_lines.h"
#include "exec/baseline/recogniser.h"

#include <deque>

namespace vitrine::baseline {

class TestRun
{
public:
    // `dest` is the synced folder, also for the run in its baseline.
    explicit TestRun(const std::string &dest);
    TestRun(const TestRun &) = delete;
    TestRun &operator=(const TestRun &) = delete;

    // The output may be cut into pieces anywhere.
    void feed(std::string_view bytes) { m_lines.feed(bytes); }
    // `cutShort` says what ended the command, such as "ran out of time". It is empty if the command exited.
    void finish(int exitCode, std::string cutShort = {});

    // One for each runner, always in the same order.
    const std::deque<Findings> &findings() const { return m_findings; }
    // Why the output may lack failures, to follow "The run". Empty if there is no such doubt.
    const std::string &doubt() const { return m_doubt; }

private:
    void read(std::string_view line);

    std::deque<Findings> m_findings;
    std::vector<std::unique_ptr<Recogniser>> m_recognisers;
    PlainLines m_lines;
    std::string m_doubt;
};

} // namespace vitrine::baseline
