// What every call does besides its own work: it keeps its box awake, shows that the agent is working, and carries the
// person's notes and pictures back.
#pragma once

#include "api/operation.h"
#include "protocol/step_types.h"

namespace vitrine {

struct Services;

class Visit
{
public:
    // `boxId` is empty for a call that is not about a box.
    Visit(Services &services, const Call &call, std::string boxId, bool isTool, const Description &description);

    std::vector<HumanNote> takeNotes();
    // A stream in the reply keeps the box awake for as long as it lasts.
    void finish(Result<Reply> reply, const Done<Reply> &done);

private:
    Services &m_services;
    Role m_role;
    bool m_overMcp;
    Cancellation m_cancellation;
    std::string m_boxId;
    std::shared_ptr<Registration> m_presence;
    std::shared_ptr<Registration> m_hold;
};

} // namespace vitrine
