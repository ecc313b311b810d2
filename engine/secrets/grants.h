// Gives secrets to boxes. A value goes from the store to the box's first process, and touches no disk on the way.
#pragma once

#include "boxes/life_cycle.h"
#include "secrets/vault.h"

namespace vitrine {

class Grants
{
public:
    Grants(Vault &vault, LifeCycle &lifeCycle, Boxes &boxes, Timeline &timeline);

    // Starts a box with all of the request's secrets, or starts none.
    void start(const StartRequest &request, const Requester &requester, const Done<StartResult> &done);
    // Commands that start from then on have them. Granting a secret again gives its current value.
    void grant(const GrantRequest &request, Actor actor, const Done<GrantResult> &done);

private:
    Result<void> checkAllowed(const std::vector<std::string> &names, Actor actor) const;
    // `held` are the names that the box has already.
    void fetch(const std::vector<std::string> &names, const std::vector<std::string> &held, Actor actor,
               const Done<StringMap> &done);
    void give(const BoxPtr &box, StringMap values, Actor actor, const Done<void> &done);

    Vault &m_vault;
    LifeCycle &m_lifeCycle;
    Boxes &m_boxes;
    Timeline &m_timeline;
};

} // namespace vitrine
