// Decides which of the agents' requests the person is told of, and when a notification has served its purpose.
#pragma once

#include "ui/desktop/waiting.h"

#include <set>

namespace vitrine::ui {

class Alerts
{
public:
    struct Plan
    {
        std::vector<Waiting> announce;
        int announceTogether = 0;          // more came at once than are worth a notification each
        std::vector<std::string> withdraw; // boxes
    };

    // `watched` is the place that the person is looking at, if the window has the focus. What already waits at the
    // first call is in the window that has just opened, and is not announced.
    Plan update(const std::vector<Waiting> &waiting, const std::optional<Place> &watched);

private:
    std::optional<std::set<std::string>> m_known; // requests
    std::set<std::string> m_announced;            // boxes
};

} // namespace vitrine::ui
