// Reads what a build prints: how far it has got, and why it failed.
#pragma once

#include "core/result.h"

#include <cstdint>

namespace vitrine {

class BuildLog
{
public:
    // `basePercent` is the share of the whole that Debian's essential packages take.
    explicit BuildLog(int basePercent)
        : m_basePercent(basePercent)
    {}

    // Takes a line of output, a line of apt's status descriptor, or "stage:NAME[:PACKAGES]" from the scripts.
    void add(std::string_view line);

    // Never goes back, and stays below 100.
    int percent() const { return m_percent; }
    const std::string &phase() const { return m_phase; }
    // The output, without the lines that only report progress and without passwords in addresses.
    const std::string &text() const { return m_text; }
    // What went wrong, for a build that ended badly.
    Error failure(const std::string &logFile) const;

private:
    enum class Step { Preparing, Lists, BaseDownload, BaseInstall, Download, Install, Configure, Save };

    void enterStage(std::string_view name, std::string_view packages);
    void followApt(bool downloading, double percent);
    void advance(Step step, double fraction);

    int m_basePercent;
    Step m_step = Step::Preparing;
    int m_percent = 0;
    std::string m_phase = "Preparing";
    std::int64_t m_baseActions = 0; // each essential package is unpacked, then set up
    std::int64_t m_baseActionsDone = 0;
    std::string m_text;
};

} // namespace vitrine
