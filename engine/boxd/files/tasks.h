// What a file worker does. It carries out one task, blocking as it likes, and exits.
#pragma once

#include "protocol/file_messages.h"
#include "tree/entries.h"

namespace vitrine::boxd {

constexpr std::string_view ownFolderName = ".sbx"; // in /work

// A task and its socket. The engine sends no more than the task until it has been answered with begin().
class Work
{
public:
    Work();

    Result<FileTask> receiveTask();
    Result<void> begin(bool isFolder = false, std::int64_t bytes = 0);
    // Every record up to and with End.
    Result<void> receive(const RecordReader::Handler &handle);

    FileTask task;
    RecordWriter out;

private:
    Result<void> receiveUntil(const std::function<bool()> &isDone, const RecordReader::Handler &handle);

    RecordReader m_reader;
};

Result<void> listDest(Work &work);
Result<void> applySync(Work &work);
Result<void> sendTree(Work &work);
Result<void> markSaved(Work &work);
Result<void> sendContent(Work &work);
Result<void> writeFile(Work &work);
Result<void> browseFolder(Work &work);
Result<void> reportChanges(Work &work);

} // namespace vitrine::boxd
