// Copies boxes' files into snapshots and out of them, and deletes the snapshots that the engine no longer knows.
#pragma once

#include "keeper/chore.h"
#include "keeper/kept_box.h"
#include "protocol/disk_messages.h"

#include <deque>
#include <list>

namespace vitrine::keeper {

class SnapshotFiles
{
public:
    // `rested` is called whenever isBusy() may have become false.
    SnapshotFiles(Context &context, std::function<void()> rested);

    // The box is frozen meanwhile. No copy leaves less than `reserveBytes` of the disk free.
    void save(Box &box, const SaveBox &request, std::int64_t reserveBytes, const Done<SavedBox> &done);
    // Copies a snapshot's /work into a box that has just started from it.
    void fill(const Box &box, std::int64_t reserveBytes, const Done<void> &done);
    void sweep(const SweepSnapshots &request, const Done<void> &done);

    // Ends what reads or writes the box's files, and then calls `next`.
    void release(const std::string &boxId, const std::function<void()> &next);
    // For when no engine is left to record them.
    void abandonSaves();
    bool isBusy() const { return !m_copies.empty() || !m_deletions.empty(); }

private:
    struct Copy
    {
        std::string boxId;
        std::string snapshot; // if it is being written
        AbortChore abort;
        std::vector<std::function<void()>> afterwards;
    };

    struct Deletion
    {
        std::vector<std::string> paths;
        Done<void> done;
    };

    void run(Copy copy, const std::function<Result<Json>()> &work, const Done<Json> &done);
    void remove(std::vector<std::string> paths, Done<void> done);
    void deleteNext();

    Context &m_context;
    std::function<void()> m_rested;
    std::list<Copy> m_copies;
    std::deque<Deletion> m_deletions; // one at a time, as two may name the same folder
};

} // namespace vitrine::keeper
