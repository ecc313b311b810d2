// Keeps events that race with a load from being overwritten by its older answer.
#pragma once

#include <optional>
#include <utility>
#include <vector>

namespace vitrine::ui {

// Each event holds a thing's whole state, so replaying on top of the answer all that came since the question ends at
// the latest state, whichever of the two the engine made first.
template<class Event>
class Snapshot
{
public:
    // Call it before asking. The ticket tells this load's answer from that of one it has superseded.
    int begin()
    {
        m_missed.emplace();
        return ++m_ticket;
    }
    bool isCurrent(int ticket) const { return ticket == m_ticket; }
    void note(const Event &event)
    {
        if (m_missed)
            m_missed->push_back(event);
    }
    // The events to replay.
    std::vector<Event> finish() { return std::exchange(m_missed, std::nullopt).value_or(std::vector<Event>()); }

private:
    std::optional<std::vector<Event>> m_missed;
    int m_ticket = 0;
};

} // namespace vitrine::ui
