// The stored snapshots. Files that no row and no box leads to are deleted.
#pragma once

#include "store/box_origin.h"

namespace vitrine {

class Database;

struct SnapshotRow
{
    std::string id;
    std::string name;
    std::string image;
    std::string fromBox;
    Timestamp createdAt;
    BoxOrigin origin; // what a box that starts from it gets

    bool isOfFork() const { return origin.snapshot.empty(); }
};

Result<void> insertSnapshot(Database &database, const SnapshotRow &snapshot);
Result<void> deleteSnapshot(Database &database, const std::string &id);
// NotFound, with a hint, if there is none.
Result<SnapshotRow> findSnapshot(Database &database, const std::string &idOrName);
// Newest first.
Result<std::vector<SnapshotRow>> listSnapshots(Database &database);

} // namespace vitrine
