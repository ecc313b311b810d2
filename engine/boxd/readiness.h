// Whether a server that a command starts is up: a port accepts connections, or a line of its output matches.
#pragma once

#include "boxd/job_output.h"

#include <memory>

namespace re2 {
class RE2;
}

namespace vitrine::boxd {

class Readiness
{
public:
    Readiness();
    ~Readiness();

    // Conditions that differ from the present ones replace them, and start over. Fails for a bad pattern.
    Result<void> set(const ReadyWhen &conditions);
    bool isSet() const { return m_conditions.port || m_pattern; }
    bool needsPolling() const { return m_conditions.port && !m_isReady; }
    // Looks at the output that is new since the last call and, if `mayListen`, tries the port. Once true, it stays so.
    bool check(const JobOutput &output, bool mayListen);

private:
    bool matchesNewOutput(const JobOutput &output);
    bool matches(std::string_view line) const;

    ReadyWhen m_conditions;
    std::unique_ptr<re2::RE2> m_pattern;
    std::int64_t m_scanned = 0;
    std::array<std::string, 2> m_lines; // each stream's unfinished one
    bool m_isReady = false;
};

} // namespace vitrine::boxd
