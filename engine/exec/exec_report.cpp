#include "exec/exec_report.h"

#include "core/process.h"
#include "core/text.h"

namespace vitrine {
namespace {

// Mostly binary: more than a third of the bytes are NUL or no part of a character. Text in a legacy encoding, or a list
// from `find -print0`, stays below that.
bool isBinary(std::string_view bytes)
{
    const std::size_t size = bytes.size();
    std::size_t odd = 0;
    while (!bytes.empty()) {
        const std::size_t length = utf8CharacterLength(bytes);
        odd += length == 0 || bytes[0] == '\0' ? 1 : 0;
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return odd * 3 > size;
}

std::string withVisibleNuls(std::string_view text)
{
    std::string out;
    for (std::size_t nul = 0; (nul = text.find('\0')) != std::string_view::npos;) {
        const std::size_t run = std::min(text.find_first_not_of('\0', nul), text.size()) - nul;
        out.append(text.substr(0, nul)).append(run == 1 ? "␀" : concat('[', run, " NUL bytes]"));
        text.remove_prefix(nul + run);
    }
    return out.append(text);
}

std::string hintFor(const boxd::JobResult &job)
{
    if (job.timedOut)
        return "It ran out of time and was killed with its process group. Raise timeoutSec, or use background: true.";
    if (job.endReason == EndReason::OutOfMemory)
        return "The box ran out of memory. Run fewer heavy jobs at once, or start a box with a larger memoryMb.";
    if (job.endReason == EndReason::OutputLimit)
        return "It printed more than maxOutputBytes allows and was killed. Send its output to a file, or filter it.";
    if (job.endReason == EndReason::Killed)
        return "A process in the box sent it this signal.";
    if (job.leftoverChildren) {
        return "Processes that it started are still running. Nothing tracks them, and what they print is lost: start "
               "anything that should keep running with background: true.";
    }
    return {};
}

std::string describeKept(std::string_view name, const ShownStream &shown, std::int64_t totalBytes)
{
    if (shown.isWhole)
        return concat(name, " is complete (", totalBytes, " bytes)");
    return concat(name, " shows the last ", shown.keptBytes, " of ", totalBytes, " bytes");
}

} // namespace

ShownStream showStream(std::string_view tail, std::int64_t totalBytes, std::size_t maxBytes)
{
    if (isBinary(tail))
        return {concat("[binary output: ", totalBytes, " bytes, not shown; outputUrl has it]"), false, 0};
    tail = utf8Tail(tail, maxBytes);
    return {withVisibleNuls(validUtf8(tail)), std::int64_t(tail.size()) >= totalBytes, tail.size()};
}

Result<ExecResult> reportOn(const std::string &execId, const boxd::JobResult &job, int tailBytes)
{
    const std::string_view tails = job.attached.payload;
    if (std::int64_t(tails.size()) != job.out.tailBytes + job.err.tailBytes)
        return Error{ErrorCode::Unavailable, "The box sent a malformed result.", "Start a new box."};
    ShownStream out = showStream(tails.substr(0, job.out.tailBytes), job.out.totalBytes, tailBytes);
    ShownStream err = showStream(tails.substr(job.out.tailBytes), job.err.totalBytes, tailBytes);

    ExecResult result;
    result.execId = execId;
    result.exitCode = job.exitCode;
    result.ms = job.ms;
    result.timedOut = job.timedOut;
    if (job.signal != 0)
        result.signal = signalName(job.signal);
    result.endReason = job.endReason;
    result.truncated = !out.isWhole || !err.isWhole;
    if (*result.truncated) {
        result.outputBytes = job.out.totalBytes + job.err.totalBytes;
        result.outputNote = concat(describeKept("stdout", out, job.out.totalBytes), "; ",
                                   describeKept("stderr", err, job.err.totalBytes), ".");
    }
    result.out = std::move(out.text);
    result.err = std::move(err.text);
    result.leftoverChildren = job.leftoverChildren;
    result.hint = hintFor(job);
    return result;
}

} // namespace vitrine
