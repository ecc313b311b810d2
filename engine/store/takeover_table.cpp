#include "store/takeover_table.h"

#include "store/database.h"

#define TAKEOVER_COLUMNS "id, at, note, box_id, outcome, message"

namespace vitrine {
namespace {

TakeoverRow readRequest(Row &row)
{
    return {{row.text(), row.time(), row.text()}, row.text(), row.named<TakeoverOutcome>(), row.text()};
}

} // namespace

Result<void> saveTakeoverRequest(Database &database, const TakeoverRow &request)
{
    return database.execute(
        "REPLACE INTO takeover_requests (" TAKEOVER_COLUMNS ") VALUES (?, ?, ?, ?, ?, ?)",
        {request.takeoverId, request.at, request.note, request.boxId, nameOf(request.outcome), request.message});
}

Result<std::optional<TakeoverRow>> findTakeoverRequest(Database &database, const std::string &takeoverId)
{
    return database.selectOne("SELECT " TAKEOVER_COLUMNS " FROM takeover_requests WHERE id = ?", {takeoverId},
                              readRequest);
}

Result<std::vector<TakeoverRow>> waitingTakeoverRequests(Database &database)
{
    return database.select("SELECT " TAKEOVER_COLUMNS " FROM takeover_requests WHERE outcome = 'waiting'", {},
                           readRequest);
}

} // namespace vitrine
