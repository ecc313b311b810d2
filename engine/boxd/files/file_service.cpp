#include "boxd/files/file_service.h"

#include "boxd/files/tasks.h"
#include "core/files.h"
#include "core/process.h"
#include "core/text.h"
#include "protocol/boxd_messages.h"

#include <cerrno>
#include <sys/prctl.h>

namespace vitrine::boxd {
namespace {

constexpr int socketFd = 0;

// Reads a single page of the folder, however large it is.
bool workIsEmpty()
{
    const Result<UniqueFd> work = openFile(std::string(workFolder), O_RDONLY | O_DIRECTORY);
    FileStatus status = {};
    if (!work || fstat(work->get(), &status) < 0 || status.st_size > 4096)
        return false;
    const Result<std::vector<std::string>> names = listFolder(".", work->get());
    return names && (names->empty() || (names->size() == 1 && names->front() == ownFolderName));
}

Result<FileWorkerStarted> startWorker(const StartFileWorker &request)
{
    if (request.attached.fds.empty())
        return invalidArgument("The request has no socket.");
    if (request.unlessWorkIsEmpty && workIsEmpty())
        return FileWorkerStarted{false};
    const pid_t pid = fork();
    if (pid < 0) {
        return Error{ErrorCode::NoCapacity, "The box is at its limit of processes or memory, so it cannot move files.",
                     "Stop a job in it, and try again."};
    }
    if (pid == 0) {
        const std::vector<std::string> argv{std::string(fileWorkerName)};
        if (arrangeDescriptors({{socketFd, request.attached.fds[0].get()}}))
            execve("/proc/self/exe", nullTerminated(argv).data(), nullTerminated({}).data());
        _exit(1);
    }
    return FileWorkerStarted{true};
}

Result<void> carryOut(Work &work)
{
    work.task = TRY(work.receiveTask());
    switch (work.task.action) {
    case FileAction::List:
        return listDest(work);
    case FileAction::Apply:
        return applySync(work);
    case FileAction::Send:
        return sendTree(work);
    case FileAction::MarkSaved:
        return markSaved(work);
    case FileAction::Read:
    case FileAction::Get:
        return sendContent(work);
    case FileAction::Write:
        return writeFile(work);
    case FileAction::Changes:
    case FileAction::Unsaved:
        return reportChanges(work);
    case FileAction::Browse:
        return browseFolder(work);
    }
    return {};
}

} // namespace

void serveFiles(Channel &engine)
{
    engine.onRequest<StartFileWorker>(
        [](const StartFileWorker &request, const Done<FileWorkerStarted> &done) { done(startWorker(request)); });
}

Work::Work()
    : out([](std::string_view bytes) { return writeAll(socketFd, bytes); })
{}

Result<void> Work::receiveUntil(const std::function<bool()> &isDone, const RecordReader::Handler &handle)
{
    std::string block(dataRecordBytes, '\0');
    while (!isDone()) {
        const ssize_t count = TEMP_FAILURE_RETRY(read(socketFd, block.data(), block.size()));
        if (count <= 0)
            return brokenStream("it has no end");
        if (Result<void> taken = m_reader.feed({block.data(), std::size_t(count)}, handle); !taken && !isDone())
            return taken;
    }
    return {};
}

Result<FileTask> Work::receiveTask()
{
    std::optional<FileTask> received;
    TRY(receiveUntil([&received] { return received.has_value(); },
                     [&received](const Record &record) -> Result<void> {
                         received = TRY(FileTask::decode(record.payload));
                         return {};
                     }));
    return *received;
}

Result<void> Work::receive(const RecordReader::Handler &handle)
{
    bool isComplete = false;
    return receiveUntil([&isComplete] { return isComplete; },
                        [&](const Record &record) -> Result<void> {
                            TRY(record.type == RecordType::Failure ? record.failure() : handle(record));
                            isComplete = record.type == RecordType::End;
                            return {};
                        });
}

Result<void> Work::begin(bool isFolder, std::int64_t bytes)
{
    TRY(out.add(RecordType::Head, toJson(StreamHead{isFolder, bytes, task.limits.mb, task.limits.files}).dump()));
    return out.flush();
}

int runFileWorker()
{
    // When memory runs out, the kernel is to pick this process and never boxd.
    std::ignore = writeExisting("/proc/self/oom_score_adj", "1000");
    prctl(PR_SET_DUMPABLE, 0UL);
    prctl(PR_SET_NAME, fileWorkerName.data());
    umask(0);
    fcntl(socketFd, F_SETFL, 0);

    Work work;
    const Result<void> outcome = carryOut(work);
    if (!outcome && work.out.add(RecordType::Failure, errorToJson(outcome.error()).dump()))
        std::ignore = work.out.flush();
    return outcome ? 0 : 1;
}

} // namespace vitrine::boxd
