#include "protocol/boxd_messages.h"

namespace vitrine::boxd {
namespace {

constexpr double anySize = 1LL << 50;

void addTailBytes(Fields &f, int &tailBytes)
{
    f.add("tailBytes", tailBytes).range(0, maxTailBytes);
}

} // namespace

std::string logPathOf(const std::string &jobId)
{
    return std::string(workFolder) + "/.sbx/logs/" + jobId + ".log";
}

std::string mineLogOf(const std::string &jobId)
{
    return logPathOf(jobId + ".mine");
}

std::string baselineLogOf(const std::string &jobId)
{
    return logPathOf(jobId + ".baseline");
}

void AboutJob::describe(Fields &f)
{
    f.add("id", id).required();
}

void JobSpec::describe(Fields &f)
{
    AboutJob::describe(f);
    f.add("note", note).omitEmpty();
    f.add("background", background).omitEmpty();
    f.add("script", script);
    f.add("strict", strict).omitEmpty();
    f.add("baseline", baseline).omitEmpty();
    f.add("shell", shell).omitEmpty();
    f.add("argv", argv).omitEmpty();
    f.add("cwd", cwd).omitEmpty();
    f.add("env", env).omitEmpty();
    f.add("user", user);
    f.add("withoutDisplay", withoutDisplay).omitEmpty();
    f.add("input", input).omitEmpty();
    f.add("keepsInputOpen", keepsInputOpen).omitEmpty();
    f.add("terminal", terminal);
    ready.describe(f);
    f.add("timeoutMs", timeoutMs);
    f.add("maxOutputBytes", maxOutputBytes);
    f.add("writesNoFiles", writesNoFiles).omitEmpty();
}

void StreamReport::describe(Fields &f)
{
    f.add("totalBytes", totalBytes).range(0, anySize);
    f.add("tailBytes", tailBytes).range(0, maxTailBytes);
}

void JobEnd::describe(Fields &f)
{
    f.add("exitCode", exitCode).range(-1, 255);
    f.add("signal", signal).range(0, 64);
    f.add("timedOut", timedOut);
    f.add("endReason", endReason);
    f.add("memoryRanOut", memoryRanOut);
    f.add("leftoverChildren", leftoverChildren);
    f.add("ms", ms).range(0, anySize);
}

void JobResult::describe(Fields &f)
{
    JobEnd::describe(f);
    f.add("out", out);
    f.add("err", err);
    f.add("baselineOf", baselineOf).omitEmpty();
}

void ProcList::describe(Fields &f)
{
    f.add("procs", procs);
}

void ListJobs::describe(Fields &f)
{
    addTailBytes(f, tailBytes);
}

void WatchJob::describe(Fields &f)
{
    AboutJob::describe(f);
    f.add("until", until);
    ready.describe(f);
    f.add("timeoutMs", timeoutMs);
    addTailBytes(f, tailBytes);
}

void StopJob::describe(Fields &f)
{
    AboutJob::describe(f);
    addTailBytes(f, tailBytes);
}

void SignalJob::describe(Fields &f)
{
    AboutJob::describe(f);
    f.add("signal", signal).range(1, 64);
}

void ResizeJob::describe(Fields &f)
{
    AboutJob::describe(f);
    size.describe(f);
}

void OutputPiece::describe(Fields &f)
{
    f.add("isErr", isErr);
}

void ReadOutput::describe(Fields &f)
{
    AboutJob::describe(f);
    f.add("offset", offset).range(0, anySize);
    f.add("pace", pace);
}

void WriteInput::describe(Fields &f)
{
    AboutJob::describe(f);
    f.add("isLast", isLast);
}

void GiveSecrets::describe(Fields &f)
{
    f.add("secrets", secrets);
}

void MaskTexts::describe(Fields &f)
{
    f.add("texts", texts);
}

} // namespace vitrine::boxd
