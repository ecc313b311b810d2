// Compares the two runs of a command with baseline: true, and keeps the outcome with its step.
#pragma once

#include "boxes/boxes.h"
#include "core/settings.h"
#include "protocol/boxd_messages.h"

namespace vitrine {

class Workers;

class Comparisons
{
public:
    Comparisons(const Settings &settings, Workers &workers, Database &database, Boxes &boxes);

    // `mine` is the first run's result, which the box gives once both runs have ended.
    void of(const BoxPtr &box, const std::string &execId, boxd::JobResult mine, const Done<BaselineReport> &done);

private:
    const Settings &m_settings;
    Workers &m_workers;
    Database &m_database;
    Boxes &m_boxes;
};

} // namespace vitrine
