#include "exec/baseline/test_run.h"

#include "core/text.h"

#include <algorithm>
#include <csignal>

namespace vitrine::baseline {

TestRun::TestRun(const std::string &dest)
    : m_lines([this](std::string_view line) { read(line); })
{
    for (const auto recognise : {recogniseGo, recogniseTap, recogniseNodeSpec, recogniseJest, recogniseVitest,
                                 recognisePytest, recogniseCtest, recogniseCargo})
        m_recognisers.push_back(recognise(m_findings.emplace_back(dest)));
}

void TestRun::read(std::string_view line)
{
    const std::size_t indent = line.find_first_not_of(" \t");
    for (const auto &recogniser : m_recognisers) {
        if (recogniser->quotes(indent))
            return recogniser->read(line.substr(indent), indent);
    }
    for (const auto &recogniser : m_recognisers)
        recogniser->read(line.substr(indent), indent);
}

void TestRun::finish(int exitCode, std::string cutShort)
{
    m_lines.finish();
    for (const auto &recogniser : m_recognisers)
        recogniser->finish();

    const auto any = [this](auto has) { return std::any_of(m_findings.begin(), m_findings.end(), has); };
    m_doubt = std::move(cutShort);
    if (m_doubt.empty() && exitCode != 0 && !any([](const Findings &f) { return !f.failures().empty(); }))
        m_doubt = concat("exited with ", exitCode, ", but no failing test was recognised in its output");
    // A shell's way to say that a signal ended its last command.
    if (m_doubt.empty() && (exitCode == 128 + SIGKILL || exitCode == 128 + SIGSEGV || exitCode == 128 + SIGABRT))
        m_doubt = concat("crashed or was killed (exit code ", exitCode, ')');

    if (!m_doubt.empty()) {
        for (Findings &findings : m_findings)
            findings.endedEarly = true;
    } else if (any([](const Findings &f) { return f.endedEarly; })) {
        m_doubt = "stopped before the end of its tests";
    } else if (any([](const Findings &f) { return f.overflowed; })) {
        m_doubt = "named more tests than can be compared";
    } else if (any([](const Findings &f) { return f.hasBrokenScope(); })) {
        m_doubt = "has a package or file that did not build, load or finish";
    }
}

} // namespace vitrine::baseline
