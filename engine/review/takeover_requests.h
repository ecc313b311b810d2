// An agent's request that the person take its box over, and the wait for the hand-back.
#pragma once

#include "boxes/timeline.h"
#include "review/waits.h"
#include "store/takeover_table.h"

namespace vitrine {

class TakeoverRequests
{
public:
    TakeoverRequests(EventLoop &loop, Database &database, const Links &links, Boxes &boxes, Timeline &timeline);

    // Puts the requests that were waiting when the last engine ended back on their boxes.
    Result<void> restore();

    // A box has one request at a time: a different one closes the one before, and the same one joins it.
    void ask(const AskTakeoverRequest &request, Actor actor, const Cancellation &cancellation,
             const Done<TakeoverResult> &done);
    // Ends the box's request, if it has one. An agent that is not waiting gets the outcome as a note.
    Result<void> conclude(const BoxPtr &box, TakeoverOutcome outcome, const std::string &message);

private:
    Result<TakeoverRow> findOrPost(const AskTakeoverRequest &request, Actor actor);
    Result<TakeoverRow> find(const std::string &boxId, const std::string &takeoverId) const;
    TakeoverResult resultOf(const TakeoverRow &request) const;

    const Clock &m_clock;
    Database &m_database;
    const Links &m_links;
    Boxes &m_boxes;
    Timeline &m_timeline;
    Waits m_waits;
};

} // namespace vitrine
