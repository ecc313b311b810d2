#include "store/search_index.h"

#include "core/event_loop.h"
#include "core/text.h"
#include "store/database.h"
#include "store/step_table.h"

#include <algorithm>
#include <sqlite3.h>

namespace vitrine {
namespace {

constexpr std::size_t maxQueryWords = 12;

// Chinese, Japanese, Korean and Thai need no spaces between words, so each of their characters is indexed as one. They
// are nearly all that takes three bytes or more in UTF-8.
std::string withWordBreaks(std::string_view text)
{
    std::string spaced;
    while (!text.empty()) {
        const std::size_t length = std::max<std::size_t>(utf8CharacterLength(text), 1);
        const bool isLatinOrGreek = text.starts_with('\xe1');
        const std::string_view gap = length >= 3 && !isLatinOrGreek ? " " : "";
        spaced.append(gap).append(text.substr(0, length)).append(gap);
        text.remove_prefix(length);
    }
    return spaced;
}

// Each word becomes a quoted phrase, so nothing in it is the syntax of FTS5.
std::string matchExpression(const std::vector<std::string_view> &words)
{
    std::string expression;
    for (const std::string_view word : words) {
        std::string phrase = withWordBreaks(word);
        std::replace(phrase.begin(), phrase.end(), '"', ' ');
        expression += concat('"', phrase, "\"* ");
    }
    return expression;
}

bool containsAll(std::string_view text, const std::vector<std::string_view> &words)
{
    const auto lower = [](char byte) { return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte; };
    return std::ranges::all_of(words, [&](std::string_view word) {
        return std::search(text.begin(), text.end(), word.begin(), word.end(),
                           [&](char a, char b) { return lower(a) == lower(b); })
               != text.end();
    });
}

// `eachRow` returns whether it wants another.
Result<void> scan(sqlite3 *connection, const char *sql, const std::string &parameter,
                  const std::function<bool(Row &)> &eachRow)
{
    sqlite3_stmt *statement = nullptr;
    int status = sqlite3_prepare_v2(connection, sql, -1, &statement, nullptr);
    const Registration finalize([statement] { sqlite3_finalize(statement); });
    if (status == SQLITE_OK && !parameter.empty())
        status = sqlite3_bind_text(statement, 1, parameter.data(), int(parameter.size()), SQLITE_STATIC);
    while (status == SQLITE_OK && (status = sqlite3_step(statement)) == SQLITE_ROW) {
        Row row(statement);
        status = eachRow(row) ? SQLITE_OK : SQLITE_DONE;
    }
    if (status == SQLITE_DONE)
        return {};
    return Error{ErrorCode::Internal, concat("Cannot search the records: ", sqlite3_errmsg(connection), "."),
                 "Try again."};
}

std::pair<std::int64_t, std::string> readWords(Row &row)
{
    return {row.integer(), withWordBreaks(row.text())};
}

} // namespace

Result<bool> indexSteps(Database &database, int limit)
{
    const auto steps =
        TRY(database.select("SELECT seq, substr(note, 1, 500) || ' ' || substr(summary, 1, 1000) FROM steps "
                            "WHERE seq > (SELECT seq FROM last_indexed) ORDER BY seq LIMIT ?",
                            {limit}, readWords));
    if (steps.empty())
        return false;
    TRY(database.transaction([&]() -> Result<void> {
        for (const auto &[seq, words] : steps)
            TRY(database.execute("REPLACE INTO step_words (rowid, words) VALUES (?, ?)", {seq, words}));
        return database.execute("UPDATE last_indexed SET seq = ?", {steps.back().first});
    }));
    return int(steps.size()) == limit;
}

Result<SearchHits> searchRecords(const std::string &path, std::string_view query, int limit)
{
    const std::string line = oneLine(query, query.size() + 1);
    std::vector<std::string_view> words = split(line, ' ');
    words.resize(std::min(words.size(), maxQueryWords));
    SearchHits hits;
    if (words.empty())
        return hits;

    sqlite3 *connection = nullptr;
    sqlite3_open_v2(path.c_str(), &connection, SQLITE_OPEN_READONLY, nullptr); // a failure shows in the first scan
    const Registration close([connection] { sqlite3_close(connection); });
    sqlite3_busy_timeout(connection, 2000);
    TRY(scan(connection, "SELECT id, name, goal, image FROM boxes ORDER BY created_at DESC", {}, [&](Row &row) {
        FoundBox box{row.text(), row.text(), row.text()};
        if (containsAll(join({box.id, box.name, box.goal, row.text()}, " "), words))
            hits.boxes.push_back({box.id, box.name, oneLine(box.goal, 300)});
        return int(hits.boxes.size()) < limit;
    }));
    TRY(scan(connection,
             "SELECT box_id, seq FROM step_words CROSS JOIN steps ON seq = step_words.rowid WHERE step_words MATCH ? "
             "ORDER BY step_words.rowid DESC",
             matchExpression(words), [&](Row &row) {
                 hits.steps.push_back({row.text(), {.id = stepIdOf(row.integer())}});
                 return int(hits.steps.size()) < limit;
             }));
    return hits;
}

} // namespace vitrine
