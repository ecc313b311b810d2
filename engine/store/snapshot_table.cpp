#include "store/snapshot_table.h"

#include "core/text.h"
#include "store/database.h"

#define SELECT_SNAPSHOTS "SELECT id, name, image, from_box, created_at, origin FROM snapshots "

namespace vitrine {
namespace {

SnapshotRow readSnapshot(Row &row)
{
    return {row.text(), row.text(), row.text(),
            row.text(), row.time(), fromJsonText<BoxOrigin>(row.text()).valueOr({})};
}

} // namespace

Result<void> insertSnapshot(Database &database, const SnapshotRow &snapshot)
{
    return database.execute(
        "INSERT INTO snapshots (id, name, image, from_box, created_at, origin) VALUES (?, nullif(?, ''), ?, ?, ?, ?)",
        {snapshot.id, snapshot.name, snapshot.image, snapshot.fromBox, snapshot.createdAt,
         toJson(snapshot.origin).dump()});
}

Result<void> deleteSnapshot(Database &database, const std::string &id)
{
    return database.execute("DELETE FROM snapshots WHERE id = ?", {id});
}

Result<SnapshotRow> findSnapshot(Database &database, const std::string &idOrName)
{
    if (auto found = TRY(database.selectOne(SELECT_SNAPSHOTS "WHERE ?1 IN (id, name)", {idOrName}, readSnapshot)))
        return std::move(*found);
    return Error{ErrorCode::NotFound, concat("There is no snapshot ", inQuotes(idOrName), "."),
                 "List them with `vitrine snapshot list` or GET /v1/snapshots, or make one with sandbox_snapshot."};
}

Result<std::vector<SnapshotRow>> listSnapshots(Database &database)
{
    return database.select(SELECT_SNAPSHOTS "ORDER BY created_at DESC, rowid DESC", {}, readSnapshot);
}

} // namespace vitrine
