#include "ui/desktop/waiting.h"

#include "ui/text/box_wording.h"
#include "ui/text/plain.h"

#include <algorithm>

namespace vitrine::ui {

std::vector<Waiting> waitingIn(const std::vector<BoxSummary> &boxes)
{
    constexpr int maxCharacters = 200;
    std::vector<Waiting> all;
    for (const BoxSummary &box : boxes) {
        if (groupOf(box) != Group::ReadyForYou)
            continue;
        if (const std::optional<PendingTakeover> &asked = box.takeoverRequest) {
            all.push_back({asked->takeoverId,
                           {Place::Box, box.id},
                           boxTitle(box),
                           plainLine(asked->note, maxCharacters),
                           asked->at,
                           personHasControl(box)});
        } else if (const std::optional<PendingReview> &review = box.review) {
            all.push_back({review->reviewId,
                           {Place::Review, box.id},
                           boxTitle(box),
                           plainLine(review->what, maxCharacters),
                           review->at,
                           personHasControl(box)});
        }
    }
    std::ranges::stable_sort(all, {}, &Waiting::since);
    return all;
}

Place nextWaiting(const std::vector<BoxSummary> &boxes, const Place &current)
{
    const std::vector<Waiting> all = waitingIn(boxes);
    if (all.empty())
        return {};
    const auto here = std::ranges::find(all, current, &Waiting::place);
    return here == all.end() || here + 1 == all.end() ? all.front().place : (here + 1)->place;
}

} // namespace vitrine::ui
