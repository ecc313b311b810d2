// What agents are waiting for the person to do.
#pragma once

#include "protocol/box_types.h"
#include "ui/window/place.h"

#include <QString>

namespace vitrine::ui {

struct Waiting
{
    std::string id; // of the review or of the request for a takeover
    Place place;    // its card
    QString boxTitle;
    QString request; // the agent's words, as one plain line
    Timestamp since;
    bool isAttended = false; // the person has the box

    bool isReview() const { return place.kind == Place::Review; }
    bool operator==(const Waiting &other) const = default;
};

// One for each box that is ready for the person, the longest wait first.
std::vector<Waiting> waitingIn(const std::vector<BoxSummary> &boxes);
// The card after the one at `current`, going round, or the overview if nothing waits.
Place nextWaiting(const std::vector<BoxSummary> &boxes, const Place &current);

} // namespace vitrine::ui
