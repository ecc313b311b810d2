// What the engine asks of vitrine-boxd, the first process of a box. Its answers come from inside the box: trust none.
#pragma once

#include "protocol/frames.h"
#include "protocol/procs_types.h"

#include <memory>

namespace vitrine::boxd {

// It starts with these descriptors, and its environment is the one that every command starts from.
constexpr int controlFd = 3;    // listening
constexpr int displayFd = 4;    // the screen's listening socket, held for a keeper that comes later
constexpr int imageLeaseFd = 5; // held, so that the image is not deleted under the box
constexpr int oomCounterFd = 6; // /dev/null when memory is not limited

constexpr std::string_view workFolder = "/work";
constexpr std::size_t keptResults = 200;

// Where a background job's output goes.
std::string logPathOf(const std::string &jobId);
// The same for the two runs of a job with `baseline`.
std::string mineLogOf(const std::string &jobId);
std::string baselineLogOf(const std::string &jobId);

// The part that every message about one job shares. An unknown id is NotFound.
struct AboutJob
{
    std::string id;
    void describe(Fields &f);
};

struct JobSpec : AboutJob
{
    std::string note;
    bool background = false;
    std::optional<std::string> script; // run by `shell`, or else by a login shell; without one, `argv` is run
    bool strict = false;
    bool baseline = false; // it ends only after a second run, in <dest>-baseline
    std::string shell;
    std::vector<std::string> argv;
    std::string cwd;
    StringMap env;
    BoxUser user = BoxUser::Root;
    bool withoutDisplay = false;
    std::string input;                   // for a terminal
    std::shared_ptr<UniqueFd> inputFile; // any other, which need not fit into the box's memory; StartJob's descriptor
    bool keepsInputOpen = false;         // for WriteInput
    std::optional<TerminalSize> terminal;
    ReadyWhen ready;
    std::int64_t timeoutMs = 0; // 0: none
    std::int64_t maxOutputBytes = 0;
    bool writesNoFiles = false; // see keeper::BoxDisk::isLocked
    void describe(Fields &f);
};

// Answered once the command is running. An id that is known starts nothing.
struct StartJob : JobSpec
{
    static constexpr std::string_view type = "startJob";
    using Reply = Empty;
    Attachments attached;
};

// Answered like the StartJob that had this id.
struct FindJob : AboutJob
{
    static constexpr std::string_view type = "findJob";
    using Reply = Empty;
};

struct StreamReport
{
    std::int64_t totalBytes = 0;
    std::int64_t tailBytes = 0;
    void describe(Fields &f);
};

struct JobEnd
{
    int exitCode = 0; // -1 when a signal ended it
    int signal = 0;
    bool timedOut = false;
    std::optional<EndReason> endReason;
    bool memoryRanOut = false; // while it ran, whatever the kernel then killed
    bool leftoverChildren = false;
    std::int64_t ms = 0;
    void describe(Fields &f);
};

// The payload is the tail of stdout, then that of stderr. One descriptor, if it is still kept: a file with both whole.
struct JobResult : JobEnd
{
    StreamReport out;
    StreamReport err;
    std::string baselineOf; // the dest, for a job with `baseline`; the rest is about its first run
    Attachments attached;
    void describe(Fields &f);
};

// Answered once the command has ended.
struct AwaitJob : AboutJob
{
    static constexpr std::string_view type = "awaitJob";
    using Reply = JobResult;
};

// The second run of a job with `baseline` that has ended, or the reason why there was none.
struct BaselineRun : AboutJob
{
    static constexpr std::string_view type = "baselineRun";
    using Reply = JobResult;
};

struct ListRunning : Empty
{
    static constexpr std::string_view type = "listRunning";
    using Reply = RunningJobs;
};

struct ProcList
{
    std::vector<Proc> procs;
    void describe(Fields &f);
};

// The background jobs, oldest first.
struct ListJobs
{
    static constexpr std::string_view type = "listJobs";
    using Reply = ProcList;
    int tailBytes = 0;
    void describe(Fields &f);
};

// Answered when what it waits for holds, can no longer come, or the time is up.
struct WatchJob : AboutJob
{
    static constexpr std::string_view type = "watchJob";
    using Reply = Proc;
    WaitUntil until = WaitUntil::Exit;
    ReadyWhen ready;
    std::int64_t timeoutMs = 0;
    int tailBytes = 0;
    void describe(Fields &f);
};

// Answered when every process that the command started is gone.
struct StopJob : AboutJob
{
    static constexpr std::string_view type = "stopJob";
    using Reply = Proc;
    int tailBytes = 0;
    void describe(Fields &f);
};

struct SignalJob : AboutJob
{
    static constexpr std::string_view type = "signalJob";
    using Reply = Empty;
    int signal = 0;
    void describe(Fields &f);
};

struct ResizeJob : AboutJob
{
    static constexpr std::string_view type = "resizeJob";
    using Reply = Empty;
    TerminalSize size;
    void describe(Fields &f);
};

// The payload is output of one stream, in whole characters. An empty one is the end.
struct OutputPiece
{
    bool isErr = false;
    Attachments attached;
    void describe(Fields &f);
};

// Answered when there is output at `offset`, or none will come. With `pace`, the command does not get far ahead of that
// offset for as long as this connection lasts.
struct ReadOutput : AboutJob
{
    static constexpr std::string_view type = "readOutput";
    using Reply = OutputPiece;
    std::int64_t offset = 0;
    bool pace = false;
    void describe(Fields &f);
};

// The payload is the input. Answered when the command has taken it, or will take no more.
struct WriteInput : AboutJob
{
    static constexpr std::string_view type = "writeInput";
    using Reply = Empty;
    bool isLast = false;
    Attachments attached;
    void describe(Fields &f);
};

// Later commands get them as variables. A value stays masked for as long as the box lives.
struct GiveSecrets
{
    static constexpr std::string_view type = "giveSecrets";
    using Reply = Empty;
    StringMap secrets;
    void describe(Fields &f);
};

// Answered with the same texts, masked.
struct MaskTexts
{
    static constexpr std::string_view type = "maskTexts";
    using Reply = MaskTexts;
    std::vector<std::string> texts;
    void describe(Fields &f);
};

} // namespace vitrine::boxd
