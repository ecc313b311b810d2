// Runs commands in boxes, each as a step, and each execId once.
#pragma once

#include "core/settings.h"
#include "protocol/boxd_messages.h"
#include "screen/step_capture.h"

namespace vitrine {

class Commands
{
public:
    Commands(const Settings &settings, Boxes &boxes, Timeline &timeline, StepCapture &capture, ServedFiles &files);

    // A caller that goes away ends only its wait, never the command.
    void run(const ExecRequest &request, const Requester &requester, const Done<ExecResult> &done);
    // Follows the commands that were running when the last engine ended.
    void resume(const BoxPtr &box);

private:
    struct Run
    {
        BoxPtr box;
        Step step;
        bool isCaptured = false;
        Millis deadline{0};
        std::vector<std::function<void(const Result<void> &)>> repeats; // calls with its execId, until it has started
    };
    using RunPtr = std::shared_ptr<Run>;

    void start(const RunPtr &run, boxd::JobSpec job, int tailBytes, const Done<ExecResult> &done);
    void started(const RunPtr &run, const Result<Empty> &answer, int tailBytes, const Done<ExecResult> &done);
    void follow(const RunPtr &run, int tailBytes, const Done<ExecResult> &done);
    void repeat(const BoxPtr &box, const Step &step, int tailBytes, const Done<ExecResult> &done);
    void awaitJob(const BoxPtr &box, const std::string &jobId, Millis deadline, const Done<boxd::JobResult> &done);
    void report(const std::string &execId, boxd::JobResult job, int tailBytes, const Done<ExecResult> &done);

    const Settings &m_settings;
    Boxes &m_boxes;
    Timeline &m_timeline;
    StepCapture &m_capture;
    ServedFiles &m_files;
    std::map<std::string, RunPtr> m_starting; // by step
};

} // namespace vitrine
