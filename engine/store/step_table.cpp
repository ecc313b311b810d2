#include "store/step_table.h"

#include "core/text.h"
#include "store/database.h"

#define SELECT_STEPS                                                                                                   \
    "SELECT seq, at, kind, actor, note, summary, ms, ok, exit_code, job_id, background, comparison, lost FROM steps "
#define SELECT_MEDIA "SELECT id, kind, bytes, width, height, duration_sec FROM media "

namespace vitrine {
namespace {

constexpr std::string_view stepPrefix = "step-";

std::optional<std::string_view> jobOf(const Step &step)
{
    const std::string &id = step.bgId.empty() ? step.execId : step.bgId;
    return id.empty() ? std::nullopt : std::optional<std::string_view>(id);
}

Step readStep(Row &row)
{
    Step step{stepIdOf(row.integer()), row.time(), row.named<StepKind>(), row.named<Actor>(), row.text(), row.text(),
              row.optionalInteger()};
    if (const auto ok = row.optionalInteger())
        step.ok = *ok != 0;
    step.exitCode = row.optionalInteger();
    std::string job = row.text();
    (row.integer() != 0 ? step.bgId : step.execId) = std::move(job);
    if (const std::string comparison = row.text(); !comparison.empty())
        step.tests = fromJsonText<TestVerdict>(comparison).valueOr({});
    step.lost = row.text();
    return step;
}

BaselineReport readComparison(Row &row)
{
    return fromJsonText<BaselineReport>(row.text()).valueOr({});
}

Media readMedia(Row &row)
{
    return {row.text(),         row.named<MediaKind>(), {},        {}, row.integer(),
            int(row.integer()), int(row.integer()),     row.real()};
}

} // namespace

std::string stepIdOf(std::int64_t seq)
{
    return concat(stepPrefix, seq);
}

std::optional<std::int64_t> seqOf(std::string_view stepId)
{
    return stepId.starts_with(stepPrefix) ? parseInteger(stepId.substr(stepPrefix.size())) : std::nullopt;
}

Result<bool> isStepOfBox(Database &database, const std::string &boxId, const std::string &stepId)
{
    bool found = false;
    TRY(database.execute("SELECT 1 FROM steps WHERE seq = ? AND box_id = ?", {seqOf(stepId), boxId},
                         [&found](Row &) { found = true; }));
    return found;
}

Result<void> insertStep(Database &database, const std::string &boxId, Step &step)
{
    TRY(database.execute(
        "INSERT INTO steps (box_id, at, kind, actor, note, summary, ms, ok, exit_code, job_id, background) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {boxId, step.at, nameOf(step.kind), nameOf(step.actor), step.note, step.summary, step.ms, step.ok,
         step.exitCode, jobOf(step), !step.bgId.empty()}));
    step.id = stepIdOf(database.lastRowId());
    return {};
}

Result<void> updateStep(Database &database, const Step &step)
{
    if (!jobOf(step))
        TRY(database.execute("UPDATE steps SET job_id = NULL WHERE seq = ? AND job_id IS NOT NULL", {seqOf(step.id)}));
    return database.execute("UPDATE steps SET summary = ?, ms = ?, ok = ?, exit_code = ? WHERE seq = ?",
                            {step.summary, step.ms, step.ok, step.exitCode, seqOf(step.id)});
}

Result<std::vector<Step>> latestSteps(Database &database, const std::string &boxId, const std::string &before,
                                      int limit, bool onlyWithMedia)
{
    const std::optional<std::int64_t> below = before.empty() ? INT64_MAX : seqOf(before);
    if (!below)
        return invalidArgument(concat(inQuotes(before), " is not a cursor."),
                               "Pass the nextCursor of the page before.");
    return database.select(
        SELECT_STEPS "WHERE box_id = ? AND seq < ? AND (NOT ? OR EXISTS (SELECT 1 FROM media WHERE step_seq = seq)) "
                     "ORDER BY seq DESC LIMIT ?",
        {boxId, below, onlyWithMedia, limit}, readStep);
}

Result<void> addLoss(Database &database, const std::string &stepId, std::string_view sentence)
{
    return database.execute("UPDATE steps SET lost = ltrim(lost || ' ' || ?1) WHERE seq = ?2 AND NOT instr(lost, ?1)",
                            {sentence, seqOf(stepId)});
}

Result<std::optional<Step>> findStep(Database &database, const std::string &stepId)
{
    return database.selectOne(SELECT_STEPS "WHERE seq = ?", {seqOf(stepId)}, readStep);
}

Result<std::optional<Step>> findStepOfJob(Database &database, const std::string &boxId, const std::string &jobId)
{
    return database.selectOne(SELECT_STEPS "WHERE box_id = ? AND job_id = ?", {boxId, jobId}, readStep);
}

Result<std::vector<Step>> runningSteps(Database &database, const std::string &boxId)
{
    return database.select(SELECT_STEPS "INDEXED BY steps_running WHERE box_id = ? AND ok IS NULL", {boxId}, readStep);
}

Result<void> saveComparison(Database &database, const std::string &boxId, const std::string &jobId,
                            const BaselineReport &report)
{
    return database.execute("UPDATE steps SET comparison = ? WHERE box_id = ? AND job_id = ?",
                            {toJson(report).dump(), boxId, jobId});
}

Result<std::optional<BaselineReport>> findComparison(Database &database, const std::string &boxId,
                                                     const std::string &jobId)
{
    return database.selectOne("SELECT comparison FROM steps WHERE box_id = ? AND job_id = ? AND comparison IS NOT NULL",
                              {boxId, jobId}, readComparison);
}

Result<void> insertMedia(Database &database, const std::string &stepId, const Media &media, Timestamp at)
{
    return database.execute(
        "INSERT INTO media (id, step_seq, at, kind, bytes, width, height, duration_sec) VALUES (?, ?, ?, ?, ?, ?, ?, "
        "?)",
        {media.id, seqOf(stepId), at, nameOf(media.kind), media.bytes, media.width, media.height, media.durationSec});
}

Result<std::vector<Media>> mediaOfStep(Database &database, const std::string &stepId)
{
    return database.select(SELECT_MEDIA "WHERE step_seq = ? ORDER BY kind = 'recording', rowid", {seqOf(stepId)},
                           readMedia);
}

Result<std::optional<Media>> findMedia(Database &database, const std::string &mediaId)
{
    return database.selectOne(SELECT_MEDIA "WHERE id = ?", {mediaId}, readMedia);
}

Result<std::optional<Step>> lastComparedStep(Database &database, const std::string &boxId, Timestamp until)
{
    return database.selectOne(SELECT_STEPS
                              "WHERE box_id = ? AND at <= ? AND comparison IS NOT NULL ORDER BY seq DESC LIMIT 1",
                              {boxId, until}, readStep);
}

Result<std::vector<Media>> recordingsBetween(Database &database, const std::string &boxId, Timestamp after,
                                             Timestamp until, int limit)
{
    return database.select(
        SELECT_MEDIA "WHERE kind = 'recording' AND step_seq IN "
                     "(SELECT seq FROM steps WHERE box_id = ? AND at > ? AND at <= ?) ORDER BY rowid DESC LIMIT ?",
        {boxId, after, until, limit}, readMedia);
}

} // namespace vitrine
