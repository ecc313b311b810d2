// sandbox_procs: lists a box's commands, waits for one, and stops or signals one.
#pragma once

#include "exec/commands.h"

namespace vitrine {

// It has no state, so a copy can travel with each continuation.
class Procs
{
public:
    Procs(Boxes &boxes, Timeline &timeline, Commands &commands);

    void run(const ProcsRequest &request, Actor actor, const Done<ProcsResult> &done) const;

private:
    template<class Request>
    void ask(const BoxPtr &box, Request request, Millis takes, const Done<typename Request::Reply> &done) const;
    void list(const BoxPtr &box, const ProcsRequest &request, const Done<ProcsResult> &done) const;
    void answer(const BoxPtr &box, const ProcsRequest &request, Proc row, const Done<ProcsResult> &done) const;

    Boxes &m_boxes;
    Timeline &m_timeline;
    Commands &m_commands;
};

} // namespace vitrine
