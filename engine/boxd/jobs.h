// A box's commands, the running ones and the last that ended. They are kept here so that they outlive the engine.
#pragma once

#include "boxd/job.h"
#include "protocol/channel.h"

#include <list>

namespace vitrine::boxd {

class Jobs
{
public:
    Jobs(EventLoop &loop, std::vector<std::string> environment);

    void serve(Channel &engine);
    // As PID 1, boxd is the parent of every process that has no other.
    void reapChildren();

private:
    Result<Job *> find(const std::string &id);
    void start(const JobSpec &spec, Done<Empty> done);
    RunningJobs running() const;
    void forgetOld();

    EventLoop &m_loop;
    std::vector<std::string> m_environment;
    std::list<Job> m_jobs; // oldest first
    Registration m_sweep;
};

} // namespace vitrine::boxd
