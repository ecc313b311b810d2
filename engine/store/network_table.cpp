#include "store/network_table.h"

#include "core/text.h"
#include "store/database.h"
#include "store/step_table.h"

#include <limits>

#define SELECT_ENTRIES                                                                                                 \
    "SELECT n.seq, step_seq, host, port, outcome, route, refusal, reason, connections, sent, received, first_at, "     \
    "last_at, substr(note, 1, 200) FROM network_log n JOIN steps ON steps.seq = step_seq "
// Of the entries that were allowed, only those of lookups have a reason.
#define NO_ALLOWED_LOOKUP "(outcome != 'allowed' OR reason = '')"

namespace vitrine {
namespace {

constexpr int namesInSummary = 5;

using NumberedEntry = std::pair<std::int64_t, NetworkEntry>;

NumberedEntry readEntry(Row &row)
{
    const std::int64_t number = row.integer();
    NetworkEntry entry{stepIdOf(row.integer()), row.text(), int(row.integer()), row.named<NetworkOutcome>()};
    entry.allowed = entry.outcome != NetworkOutcome::Refused;
    entry.route = row.named<NetworkRoute>();
    if (const Result<NetworkRefusal> refusal = fromJson<NetworkRefusal>(row.text()))
        entry.refusal = *refusal;
    entry.reason = row.text();
    entry.connections = row.integer();
    entry.bytesSent = row.integer();
    entry.bytesReceived = row.integer();
    entry.firstAt = row.time();
    entry.lastAt = row.time();
    entry.stepNote = row.text();
    return {number, std::move(entry)};
}

std::int64_t readInteger(Row &row)
{
    return row.integer();
}

std::string readText(Row &row)
{
    return row.text();
}

// Whether there was such a row.
Result<bool> addToRow(Database &database, std::int64_t step, const NetworkEntry &entry)
{
    const auto row = TRY(database.selectOne(
        "UPDATE network_log SET connections = connections + ?, sent = sent + ?, received = received + ?, last_at = ? "
        "WHERE step_seq = ? AND host = ? AND port = ? AND outcome = ? AND route = ? AND reason = ? RETURNING seq",
        {entry.connections, entry.bytesSent, entry.bytesReceived, entry.lastAt, step, entry.host, entry.port,
         nameOf(entry.outcome), nameOf(entry.route), entry.reason},
        readInteger));
    return row.has_value();
}

Result<void> insertRow(Database &database, const std::string &boxId, std::int64_t step, const NetworkEntry &entry)
{
    return database.execute(
        "INSERT INTO network_log (box_id, step_seq, host, port, outcome, route, refusal, reason, connections, sent, "
        "received, first_at, last_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {boxId, step, entry.host, entry.port, nameOf(entry.outcome), nameOf(entry.route),
         entry.refusal ? nameOf(*entry.refusal) : "", entry.reason, entry.connections, entry.bytesSent,
         entry.bytesReceived, entry.firstAt, entry.lastAt});
}

} // namespace

Result<void> addNetworkEntries(Database &database, const std::string &boxId, std::vector<NetworkEntry> entries)
{
    const std::optional<std::int64_t> lastStep = TRY(
        database.selectOne("SELECT seq FROM steps WHERE box_id = ? ORDER BY seq DESC LIMIT 1", {boxId}, readInteger));
    if (!lastStep) // the box was never recorded, or its records are gone
        return {};
    // Lookups, which have no port, cost a box nothing and must not crowd out its connections.
    std::map<std::pair<NetworkOutcome, bool>, std::int64_t> rows;
    TRY(database.execute("SELECT outcome, port = 0, count(*) FROM network_log WHERE box_id = ? GROUP BY 1, 2", {boxId},
                         [&rows](Row &row) {
                             const auto outcome = row.named<NetworkOutcome>();
                             const bool isLookup = row.integer() != 0;
                             rows[{outcome, isLookup}] = row.integer();
                         }));
    return database.transaction([&]() -> Result<void> {
        for (NetworkEntry &entry : entries) {
            const std::int64_t step = seqOf(entry.stepId).value_or(*lastStep);
            if (TRY(addToRow(database, step, entry)))
                continue;
            if (rows[{entry.outcome, entry.port == 0}]++ >= maxNetworkRows) {
                entry.forgetDestination();
                if (TRY(addToRow(database, step, entry)))
                    continue;
            }
            TRY(insertRow(database, boxId, step, entry));
        }
        return {};
    });
}

Result<NetworkLog> readNetworkLog(Database &database, const NetworkLogRequest &request)
{
    const std::optional<std::int64_t> before =
        request.cursor.empty() ? std::numeric_limits<std::int64_t>::max() : parseInteger(request.cursor);
    if (!before)
        return invalidArgument(concat(inQuotes(request.cursor), " is not a cursor."), "Pass a page's nextCursor.");
    if (!request.stepId.empty() && !TRY(isStepOfBox(database, request.id, request.stepId)))
        return Error{ErrorCode::NotFound, concat("The box has no step ", inQuotes(request.stepId), "."),
                     "List its steps."};
    std::vector<NumberedEntry> rows = TRY(database.select(
        SELECT_ENTRIES
        "WHERE n.box_id = ?1 AND n.seq < ?2 AND (?3 IS NULL OR step_seq = ?3) ORDER BY n.seq DESC LIMIT ?4",
        {request.id, *before, seqOf(request.stepId), request.limit + 1}, readEntry));
    NetworkLog log;
    if (int(rows.size()) > request.limit) {
        rows.pop_back();
        log.nextCursor = concat(rows.back().first);
    }
    for (NumberedEntry &row : rows)
        log.entries.push_back(std::move(row.second));
    return log;
}

Result<std::vector<NetworkEntry>> networkTroubles(Database &database, const std::string &boxId, const Step &step)
{
    constexpr Millis waitToBegin = 5s; // which a step's time leaves out
    const Timestamp end = step.at + Millis(step.ms.value_or(0));
    std::vector<NetworkEntry> entries;
    TRY(database.execute(SELECT_ENTRIES "WHERE n.box_id = ? AND outcome IN ('refused', 'failed') AND step_seq >= ? "
                                        "AND steps.at <= ? AND first_at <= ? "
                                        "ORDER BY +n.seq",
                         {boxId, seqOf(step.id), end, end + waitToBegin},
                         [&entries](Row &row) { entries.push_back(readEntry(row).second); }));
    return entries;
}

Result<NetworkSummary> summariseNetwork(Database &database, const std::string &boxId, Timestamp until)
{
    NetworkSummary summary;
    TRY(database.execute("SELECT sum(connections * (outcome = 'allowed')), sum(connections * (outcome = 'refused')), "
                         "sum(sent), sum(received), count(DISTINCT CASE outcome WHEN 'allowed' THEN host END) "
                         "FROM network_log WHERE box_id = ? AND first_at <= ? AND " NO_ALLOWED_LOOKUP,
                         {boxId, until}, [&summary](Row &row) {
                             summary = {row.integer(), row.integer(), row.integer(), row.integer(), int(row.integer())};
                         }));
    const auto busiest = [&](NetworkOutcome outcome) {
        return database.select(
            "SELECT host FROM network_log WHERE box_id = ? AND outcome = ? AND first_at <= ? AND host != '' "
            "AND " NO_ALLOWED_LOOKUP " "
            "GROUP BY host ORDER BY sum(sent + received) DESC, sum(connections) DESC, host LIMIT ?",
            {boxId, nameOf(outcome), until, namesInSummary}, readText);
    };
    summary.reachedNames = TRY(busiest(NetworkOutcome::Allowed));
    summary.refusedNames = TRY(busiest(NetworkOutcome::Refused));
    return summary;
}

} // namespace vitrine
