#include "protocol/procs_types.h"

namespace vitrine {

EnumNames enumNames(ProcsAction)
{
    static constexpr std::string_view names[] = {"list", "wait", "stop", "signal"};
    return names;
}

EnumNames enumNames(WaitUntil)
{
    static constexpr std::string_view names[] = {"exit", "ready"};
    return names;
}

EnumNames enumNames(StreamControl::Type)
{
    static constexpr std::string_view names[] = {"eof", "resize", "signal", "stop"};
    return names;
}

void ProcsRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("action", action);
    f.add("bgId", bgId, "A bgId, or a foreground command's execId.").omitEmpty();
    f.add("until", until, "What to wait for.");
    ready.describe(f);
    f.add("timeoutSec", timeoutSec, "How long to wait. The command goes on either way.").range(0, 3600);
    f.add("tailBytes", tailBytes, "How much of the end of the output to return.").range(1, maxTailBytes);
    f.add("signal", signal, "For the signal action, such as SIGINT.").omitEmpty();
}

void ScriptStep::describe(Fields &f)
{
    f.add("name", name).maxBytes(1024);
    f.add("at", at);
    f.add("running", running);
    f.add("exitCode", exitCode);
    f.add("ms", ms);
}

void Proc::describe(Fields &f)
{
    f.add("bgId", bgId).omitEmpty();
    f.add("note", note);
    f.add("cmd", cmd);
    f.add("logPath", logPath).omitEmpty();
    f.add("startedAt", startedAt);
    f.add("stillRunning", stillRunning);
    f.add("ready", ready);
    f.add("exitCode", exitCode);
    f.add("signal", signal).omitEmpty();
    f.add("endReason", endReason);
    f.add("leftoverChildren", leftoverChildren).omitEmpty();
    f.add("outputBytes", outputBytes);
    f.add("logTail", logTail);
    f.add("steps", steps);
}

void ProcsResult::describe(Fields &f)
{
    f.add("procs", procs);
    Proc::describe(f);
    f.add("result", result);
    f.add("hint", hint).omitEmpty();
    CarriesNotes::describe(f);
}

void StreamRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("bgId", bgId, "A bgId or an execId.").required();
    f.add("offset", offset, "Bytes of output, of both streams together, to skip.").range(0, 1LL << 50);
    f.add("pace", pace, "The command waits whenever this reader falls 1 MiB behind.").omitEmpty();
    f.add("passive", passive, "Only input and output keep the box awake, not the connection itself.").omitEmpty();
}

void StreamControl::describe(Fields &f)
{
    f.add("type", type).required();
    size.describe(f);
    f.add("signal", signal).omitEmpty();
}

} // namespace vitrine
