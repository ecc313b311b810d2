// What a sync sends: a folder as it is on the disk, or as it was in a revision.
#pragma once

#include "client/sync/local_paths.h"
#include "protocol/file_messages.h"
#include "tree/entries.h"

#include <memory>

namespace vitrine {

class SyncSource
{
public:
    virtual ~SyncSource() = default;

    // Fills `entries`, each folder before what is in it.
    virtual Result<void> scan(const TransferLimits &limits) = 0;
    // Whether something that is in the box, and not among the entries, is missing here on purpose.
    virtual bool leavesAlone(const Entry &inBox) const = 0;
    virtual Result<void> send(RecordWriter &out, const std::vector<const Entry *> &wanted) = 0;

    std::vector<Entry> entries;
    SkipList skipped;
};

// `path` has no link in it, and is a folder or one file.
Result<std::unique_ptr<SyncSource>> diskSource(const std::string &path, const SyncRequest &request,
                                               const LocalPaths &bounds);

struct Revision
{
    std::unique_ptr<SyncSource> source;
    std::string commit;
};
Result<Revision> revisionSource(const std::string &folder, const SyncRequest &request);

} // namespace vitrine
