#include "exec/exec_report.h"

#include "core/process.h"
#include "core/text.h"
#include "protocol/shown_output.h"

namespace vitrine {
namespace {

std::string hintFor(const boxd::JobEnd &job)
{
    if (job.timedOut && job.leftoverChildren)
        return "It ran out of time and was killed, but processes that it detached still run: sandbox_procs stop ends "
               "them.";
    if (job.timedOut)
        return "It ran out of time and was killed with its process group. Raise timeoutSec, or use background: true.";
    if (job.endReason == EndReason::OutOfMemory)
        return "The box ran out of memory. Run fewer heavy jobs at once, or start a box with a larger memoryMb.";
    if (job.endReason == EndReason::OutputLimit)
        return "It printed more than maxOutputBytes allows and was killed. Send its output to a file, or filter it.";
    if (job.endReason == EndReason::DiskFull)
        return diskFullHint;
    if (job.endReason == EndReason::Killed)
        return "A process in the box sent it this signal.";
    if (job.memoryRanOut)
        return "While it ran, the kernel killed a process in the box for lack of memory, which may be why it failed.";
    if (job.leftoverChildren) {
        return "Processes that it started are still running. Nothing tracks them, and what they print is lost: start "
               "anything that should keep running with background: true.";
    }
    return {};
}

std::string describeKept(std::string_view name, const ShownOutput &shown, std::int64_t totalBytes)
{
    if (shown.isWhole)
        return concat(name, " is complete (", totalBytes, " bytes)");
    return concat(name, " shows the last ", shown.keptBytes, " of ", totalBytes, " bytes");
}

} // namespace

ExecResult reportEnd(const boxd::JobEnd &job)
{
    ExecResult result;
    result.exitCode = job.exitCode;
    result.ms = job.ms;
    result.timedOut = job.timedOut;
    if (job.signal != 0)
        result.signal = signalName(job.signal);
    result.endReason = job.endReason;
    result.leftoverChildren = job.leftoverChildren;
    result.hint = hintFor(job);
    return result;
}

Result<ExecResult> reportOn(const std::string &execId, const boxd::JobResult &job, int tailBytes)
{
    const std::string_view tails = job.attached.payload;
    if (std::int64_t(tails.size()) != job.out.tailBytes + job.err.tailBytes)
        return Error{ErrorCode::Unavailable, "The box sent a malformed result.", "Start a new box."};
    ShownOutput out = showOutput(tails.substr(0, job.out.tailBytes), job.out.totalBytes, tailBytes, "outputUrl");
    ShownOutput err = showOutput(tails.substr(job.out.tailBytes), job.err.totalBytes, tailBytes, "outputUrl");

    ExecResult result = reportEnd(job);
    result.execId = execId;
    result.truncated = !out.isWhole || !err.isWhole;
    if (*result.truncated) {
        result.outputBytes = job.out.totalBytes + job.err.totalBytes;
        result.outputNote = concat(describeKept("stdout", out, job.out.totalBytes), "; ",
                                   describeKept("stderr", err, job.err.totalBytes), ".");
    }
    result.out = std::move(out.text);
    result.err = std::move(err.text);
    return result;
}

} // namespace vitrine
