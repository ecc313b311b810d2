// Keeps the end of each command's output with its step, and reads it back without waking the box.
#pragma once

#include "boxes/idle_watch.h"
#include "exec/commands.h"

namespace vitrine {

struct StepDetail;
struct StepOutput;

class StepOutputs
{
public:
    StepOutputs(Database &database, Boxes &boxes, Timeline &timeline, Commands &commands, IdleWatch &idle);

    void read(const BoxPtr &box, const std::string &stepId, const Done<StepDetail> &done, int tailBytes = maxTailBytes);
    // Stores what the background jobs have printed so far, before the box is lost.
    void keepJobs(const BoxPtr &box);

private:
    void keep(const Box &box, const Step &step, const ExecResult &result);
    void askBox(const BoxPtr &box, const std::string &jobId, int tailBytes, const Done<StepOutput> &done);
    Result<StepDetail> stored(const Box &box, const std::string &stepId) const;

    Database &m_database;
    Boxes &m_boxes;
    Timeline &m_timeline;
    Registration m_ended;
    Registration m_mayFreeze;
};

} // namespace vitrine
