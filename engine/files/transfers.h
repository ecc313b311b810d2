// Moves files into and out of boxes, and says what has changed in them. The work itself is done inside the box.
#pragma once

#include "boxes/life_cycle.h"
#include "files/file_worker.h"

namespace vitrine {

class DiskGuard;
class RecordMasking;
class Workers;
struct FolderListing;
struct FolderRequest;

struct FileCaller
{
    Requester requester;
    Cancellation cancellation;
    std::shared_ptr<ByteSource> upload;
    std::int64_t uploadBytes = 0; // if the caller has said
};

struct Fetched
{
    GetResult result;
    std::string picture; // small enough to show to a model
};

struct UnsavedWork
{
    PathList paths;
    std::string note; // when the box could not tell all
};

class Transfers
{
public:
    using WorkerPtr = std::shared_ptr<FileWorker>;

    Transfers(EventLoop &loop, const Settings &settings, Workers &workers, DataFolder folder, Boxes &boxes,
              LifeCycle &lifeCycle, Timeline &timeline, ServedFiles &files, RecordMasking &masking, DiskGuard &disk);

    void listDest(const ListDestRequest &request, const FileCaller &caller, const Done<WorkerPtr> &done);
    void applySync(const ApplySyncRequest &request, const FileCaller &caller, const Done<AppliedSync> &done);
    void sendTree(const SendTreeRequest &request, const FileCaller &caller, const Done<WorkerPtr> &done);
    void markSaved(const FileRequest &request, const FileCaller &caller, const Done<CarriesNotes> &done);
    void read(const FileRequest &request, const FileCaller &caller, const Done<WorkerPtr> &done);
    void write(const PutRequest &request, const FileCaller &caller, const Done<PutResult> &done);
    void get(const GetRequest &request, const FileCaller &caller, const Done<Fetched> &done);
    void changes(const ChangesRequest &request, const FileCaller &caller, const Done<Changes> &done);
    void browse(const FolderRequest &request, const FileCaller &caller, const Done<FolderListing> &done);
    // Answers within a few seconds, whatever state the box is in.
    void unsavedWork(const BoxPtr &box, const std::function<void(UnsavedWork)> &done);

private:
    struct Job
    {
        BoxPtr box;
        Requester requester;
        FileWorker::Plan plan;
    };

    Result<Job> prepare(boxd::FileAction action, const std::string &boxId, const std::vector<std::string> &paths,
                        const FileCaller &caller) const;
    static Result<void> requireControlThroughout(Job &job);
    // The step is added when the job ends, so none is left running by an engine that dies.
    void record(Job &job, StepKind kind, std::string note);
    void start(Job job, const Done<WorkerPtr> &done);
    template<class T>
    void run(Job &&job, const Done<T> &done);
    // For a job that brings files. `bytes` is 0 if their size is not known.
    template<class T>
    void runWithinDisk(Job &&job, std::int64_t bytes, const Done<T> &done);

    EventLoop &m_loop;
    const Settings &m_settings;
    Workers &m_workers;
    DataFolder m_folder;
    Boxes &m_boxes;
    LifeCycle &m_lifeCycle;
    Timeline &m_timeline;
    ServedFiles &m_files;
    RecordMasking &m_masking;
    DiskGuard &m_disk;
    Guard m_guard;
};

} // namespace vitrine
