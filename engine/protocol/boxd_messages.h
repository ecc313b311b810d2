// What the engine asks of vitrine-boxd, the first process of a box. Its answers come from inside the box: trust none.
#pragma once

#include "protocol/box_types.h"
#include "protocol/exec_types.h"
#include "protocol/frames.h"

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

// The end of one output stream is in the payload.
struct StreamReport
{
    std::int64_t totalBytes = 0;
    std::int64_t tailBytes = 0;
    void describe(Fields &f);
};

// How a command ended. The payload is the tail of stdout, then that of stderr. One descriptor, if it is still kept: a
// file with both streams whole.
struct JobResult
{
    int exitCode = 0; // -1 when a signal ended it
    int signal = 0;
    bool timedOut = false;
    std::optional<EndReason> endReason;
    bool leftoverChildren = false;
    std::int64_t ms = 0;
    StreamReport out;
    StreamReport err;
    Attachments attached;
    void describe(Fields &f);
};

struct JobSpec
{
    std::string id;
    std::string note;
    bool background = false;
    std::optional<std::string> script; // run by `shell`, or else by a login shell; without one, `argv` is run
    std::string shell;
    std::vector<std::string> argv;
    std::string cwd;
    StringMap env;
    bool withoutDisplay = false;
    std::string input;
    std::int64_t timeoutMs = 0; // 0: none
    std::int64_t maxOutputBytes = 0;
    void describe(Fields &f);
};

// Answered once the command is running. An id that is known starts nothing.
struct StartJob : JobSpec
{
    static constexpr std::string_view type = "startJob";
    using Reply = Empty;
};

// Answered like the StartJob that had this id, or with NotFound if none did.
struct FindJob
{
    static constexpr std::string_view type = "findJob";
    using Reply = Empty;
    std::string id;
    void describe(Fields &f);
};

// Answered once the command has ended.
struct AwaitJob
{
    static constexpr std::string_view type = "awaitJob";
    using Reply = JobResult;
    std::string id;
    int tailBytes = maxTailBytes;
    void describe(Fields &f);
};

struct ListRunning : Empty
{
    static constexpr std::string_view type = "listRunning";
    using Reply = RunningJobs;
};

} // namespace vitrine::boxd
