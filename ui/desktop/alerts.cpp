#include "ui/desktop/alerts.h"

namespace vitrine::ui {

Alerts::Plan Alerts::update(const std::vector<Waiting> &waiting, const std::optional<Place> &watched)
{
    constexpr std::size_t mostApart = 3;
    Plan plan;
    std::set<std::string> known;
    std::set<std::string> announced;
    for (const Waiting &each : waiting) {
        known.insert(each.id);
        if (each.isAttended || (watched && watched->boxId == each.place.boxId))
            continue;
        if (m_known && !m_known->contains(each.id))
            plan.announce.push_back(each);
        else if (m_announced.contains(each.place.boxId))
            announced.insert(each.place.boxId);
    }
    if (plan.announce.size() > mostApart) {
        plan.announceTogether = int(plan.announce.size());
        plan.announce.clear();
    }
    for (const Waiting &each : plan.announce)
        announced.insert(each.place.boxId);
    for (const std::string &box : m_announced) {
        if (!announced.contains(box))
            plan.withdraw.push_back(box);
    }
    m_known = std::move(known);
    m_announced = std::move(announced);
    return plan;
}

} // namespace vitrine::ui
