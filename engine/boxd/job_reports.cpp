#include "boxd/job_reports.h"

#include "boxd/script_steps.h"
#include "core/process.h"
#include "core/text.h"
#include "protocol/shown_output.h"

namespace vitrine::boxd {

JobResult resultOf(const Job &job)
{
    const JobOutput &output = job.io().output();
    const std::string out = output.tail(OutputStream::Out, maxTailBytes);
    const std::string err = output.tail(OutputStream::Err, maxTailBytes);
    JobResult result{job.end(),
                     {output.totalBytes(OutputStream::Out), std::int64_t(out.size())},
                     {output.totalBytes(OutputStream::Err), std::int64_t(err.size())},
                     job.baselineOf(),
                     {concat(out, err)}};
    if (output.totalBytes() > 0) {
        if (Result<UniqueFd> whole = output.openWhole())
            result.attached.fds.push_back(whole.take());
    }
    return result;
}

Proc rowOf(Job &job, const Masks &masks, int tailBytes, std::size_t maxSteps)
{
    const BackgroundJob &info = job.info();
    const JobOutput &output = job.io().output();
    Proc row{info.bgId, info.note, info.cmd, info.logPath, info.startedAt, !job.hasEnded()};
    if (job.readiness().isSet())
        row.ready = job.readiness().check(output, job.hasProcesses());
    if (job.hasEnded()) {
        row.exitCode = job.end().exitCode;
        row.signal = job.end().signal != 0 ? signalName(job.end().signal) : "";
        row.endReason = job.end().endReason;
        row.leftoverChildren = job.end().leftoverChildren && job.hasProcesses();
    }
    row.outputBytes = output.totalBytes();
    row.logTail = showOutput(output.tail({}, maxTailBytes), output.totalBytes(), tailBytes,
                             job.isBackground() ? "logPath" : "outputUrl")
                      .text;
    row.steps = stepsOfJob(info.bgId, job.hasProcesses(), maxSteps);
    for (ScriptStep &step : *row.steps)
        step.name = oneLine(masks.apply(step.name), 200);
    return row;
}

} // namespace vitrine::boxd
