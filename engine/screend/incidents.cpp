#include "screend/incidents.h"

#include "core/log.h"

namespace vitrine::screend {

void logIncident(std::string_view message)
{
    static int linesLeft = 40;
    if (linesLeft > 0)
        logLine(--linesLeft > 0 ? message : "Further incidents on this screen are not logged.");
}

bool RestartBudget::spend()
{
    const std::chrono::nanoseconds now = m_clock.steady();
    while (!m_recent.empty() && now - m_recent.front() >= period)
        m_recent.pop_front();
    if (m_recent.size() >= burst)
        return false;
    m_recent.push_back(now);
    return true;
}

} // namespace vitrine::screend
