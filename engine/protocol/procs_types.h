// Following commands in the API: sandbox_procs, and the messages of a command's stream.
#pragma once

#include "protocol/box_types.h"
#include "protocol/exec_types.h"

namespace vitrine {

enum class ProcsAction { List, Wait, Stop, Signal };
enum class WaitUntil { Exit, Ready };
EnumNames enumNames(ProcsAction);
EnumNames enumNames(WaitUntil);

struct ProcsRequest
{
    std::string id;
    ProcsAction action = ProcsAction::List;
    std::string bgId;
    WaitUntil until = WaitUntil::Exit;
    ReadyWhen ready;
    double timeoutSec = 50;
    std::optional<int> tailBytes;
    std::string signal;
    void describe(Fields &f);
};

// One run of psbx-step.
struct ScriptStep
{
    std::string name;
    Timestamp at;
    bool running = false;
    std::optional<int> exitCode;
    std::optional<std::int64_t> ms;
    void describe(Fields &f);
};

// Every member is optional in the schema, because a list's result has none of them.
struct Proc
{
    std::string bgId;
    std::optional<std::string> note;
    std::optional<std::string> cmd;
    std::string logPath;
    std::optional<Timestamp> startedAt;
    std::optional<bool> stillRunning;
    std::optional<bool> ready;
    std::optional<int> exitCode;
    std::string signal;
    std::optional<EndReason> endReason;
    bool leftoverChildren = false;
    std::optional<std::int64_t> outputBytes;
    std::optional<std::string> logTail;
    std::optional<std::vector<ScriptStep>> steps;
    void describe(Fields &f);
};

struct ProcsResult : Proc, CarriesNotes
{
    std::optional<std::vector<Proc>> procs;
    std::optional<ExecResult> result; // of a foreground command that has ended
    std::string hint;
    void describe(Fields &f);
};

struct StreamRequest
{
    std::string id;
    std::string bgId;
    std::int64_t offset = 0;
    bool pace = false;
    bool passive = false;
    void describe(Fields &f);
};

// On a stream, a binary message from the engine is one of these bytes and then output; one to the engine is input.
enum class OutputStream : char { Out = 1, Err = 2 };

// A text message to the engine. The engine's own are {"type": "exit", ...ExecResult} and {"type": "error", "error"}.
struct StreamControl
{
    enum class Type { Eof, Resize, Signal, Stop };
    Type type = Type::Eof;
    TerminalSize size;
    std::string signal;
    void describe(Fields &f);
};
EnumNames enumNames(StreamControl::Type);

} // namespace vitrine
