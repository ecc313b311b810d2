#include "protocol/boxd_messages.h"

namespace vitrine::boxd {

std::string logPathOf(const std::string &jobId)
{
    return std::string(workFolder) + "/.sbx/logs/" + jobId + ".log";
}

void StreamReport::describe(Fields &f)
{
    f.add("totalBytes", totalBytes).range(0, 1LL << 50);
    f.add("tailBytes", tailBytes).range(0, maxTailBytes);
}

void JobResult::describe(Fields &f)
{
    f.add("exitCode", exitCode).range(-1, 255);
    f.add("signal", signal).range(0, 64);
    f.add("timedOut", timedOut);
    f.add("endReason", endReason);
    f.add("leftoverChildren", leftoverChildren);
    f.add("ms", ms).range(0, 1LL << 50);
    f.add("out", out);
    f.add("err", err);
}

void JobSpec::describe(Fields &f)
{
    f.add("id", id).required();
    f.add("note", note).omitEmpty();
    f.add("background", background).omitEmpty();
    f.add("script", script);
    f.add("shell", shell).omitEmpty();
    f.add("argv", argv).omitEmpty();
    f.add("cwd", cwd).omitEmpty();
    f.add("env", env).omitEmpty();
    f.add("withoutDisplay", withoutDisplay).omitEmpty();
    f.add("input", input).omitEmpty();
    f.add("timeoutMs", timeoutMs);
    f.add("maxOutputBytes", maxOutputBytes);
}

void FindJob::describe(Fields &f)
{
    f.add("id", id).required();
}

void AwaitJob::describe(Fields &f)
{
    f.add("id", id).required();
    f.add("tailBytes", tailBytes).range(0, maxTailBytes);
}

} // namespace vitrine::boxd
