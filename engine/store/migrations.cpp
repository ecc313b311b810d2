#include "store/migrations.h"

namespace vitrine {
namespace {

// Times are milliseconds since 1970, in UTC.
constexpr std::string_view firstSchema = R"sql(
    CREATE TABLE boxes (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        goal TEXT NOT NULL,
        image TEXT NOT NULL,
        status TEXT NOT NULL,
        limits TEXT NOT NULL,           -- JSON, as in the API; so are the next three
        screen TEXT NOT NULL,
        network TEXT NOT NULL,
        takeover TEXT,
        agent_name TEXT NOT NULL,
        recent_notes TEXT NOT NULL,     -- a JSON list; like last_used_at, the steps have newer ones while it runs
        poster_id TEXT NOT NULL,
        created_at INTEGER NOT NULL,
        last_used_at INTEGER NOT NULL,
        stopped_at INTEGER,
        secrets TEXT NOT NULL,          -- a JSON list of names
        idle_timeout_min INTEGER,
        resting_since INTEGER,          -- when it froze or was interrupted
        frozen_jobs TEXT NOT NULL,      -- JSON: its background jobs when it froze
        agent_session TEXT NOT NULL,
        agent_has_left INTEGER NOT NULL,
        status_line TEXT NOT NULL
    );
    CREATE INDEX boxes_by_stop ON boxes (stopped_at);

    CREATE TABLE steps (
        seq INTEGER PRIMARY KEY,
        box_id TEXT NOT NULL REFERENCES boxes ON DELETE CASCADE,
        at INTEGER NOT NULL,
        kind TEXT NOT NULL,
        actor TEXT NOT NULL,
        note TEXT NOT NULL,
        summary TEXT NOT NULL,
        ms INTEGER,
        ok INTEGER,                     -- null while it runs
        exit_code INTEGER,
        job_id TEXT,
        background INTEGER NOT NULL,
        lost TEXT NOT NULL DEFAULT '',
        comparison TEXT                 -- JSON, for a command with baseline: true
    );
    CREATE INDEX steps_by_box ON steps (box_id, seq);
    CREATE UNIQUE INDEX steps_by_job ON steps (box_id, job_id) WHERE job_id IS NOT NULL;
    CREATE INDEX steps_running ON steps (box_id) WHERE ok IS NULL;

    CREATE TABLE media (
        id TEXT PRIMARY KEY,
        step_seq INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
        at INTEGER NOT NULL,
        kind TEXT NOT NULL,
        duration_sec REAL NOT NULL DEFAULT 0,
        bytes INTEGER NOT NULL,
        width INTEGER NOT NULL,
        height INTEGER NOT NULL
    );
    CREATE INDEX media_by_step ON media (step_seq);
    CREATE INDEX media_by_age ON media (at, bytes);

    CREATE TABLE attachments (
        id TEXT PRIMARY KEY,
        box_id TEXT NOT NULL REFERENCES boxes ON DELETE CASCADE,
        at INTEGER NOT NULL,
        bytes INTEGER NOT NULL,         -- of all its files
        details TEXT NOT NULL,          -- JSON, as in the API, with file names for URLs
        step_id TEXT,                   -- of the report or note; null until it is sent
        position INTEGER
    );
    CREATE INDEX attachments_by_box ON attachments (box_id);
    CREATE INDEX attachments_by_step ON attachments (step_id);

    -- The last time that media was deleted early, to stay within the size limit.
    CREATE TABLE last_eviction (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        at INTEGER NOT NULL,
        captured_until INTEGER NOT NULL
    );

    CREATE TABLE reviews (
        id TEXT PRIMARY KEY,
        box_id TEXT NOT NULL REFERENCES boxes ON DELETE CASCADE,
        at INTEGER NOT NULL,
        what TEXT NOT NULL,
        opens TEXT NOT NULL,
        outcome TEXT NOT NULL,
        picture_id TEXT NOT NULL,
        changes TEXT                    -- JSON, as in the API
    );
    CREATE INDEX reviews_by_box ON reviews (box_id);
    CREATE INDEX reviews_by_outcome ON reviews (outcome);

    CREATE TABLE reports (
        id TEXT PRIMARY KEY,
        review_id TEXT NOT NULL UNIQUE REFERENCES reviews ON DELETE CASCADE,
        at INTEGER NOT NULL,
        verdict TEXT NOT NULL,
        message TEXT NOT NULL,
        step_id TEXT NOT NULL
    );

    CREATE TABLE takeover_requests (
        id TEXT PRIMARY KEY,
        box_id TEXT NOT NULL REFERENCES boxes ON DELETE CASCADE,
        at INTEGER NOT NULL,
        note TEXT NOT NULL,
        outcome TEXT NOT NULL,
        message TEXT NOT NULL
    );
    CREATE INDEX takeover_requests_by_box ON takeover_requests (box_id);

    -- Values are never here. They are in the one store that secret_store names.
    CREATE TABLE secrets (
        name TEXT PRIMARY KEY,
        grantable INTEGER NOT NULL,
        updated_at INTEGER NOT NULL
    );
    CREATE TABLE secret_store (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        kind TEXT NOT NULL,
        owner TEXT NOT NULL
    );

    -- What the person said and the agent has not been told yet.
    CREATE TABLE unread_notes (
        seq INTEGER PRIMARY KEY,
        box_id TEXT NOT NULL REFERENCES boxes ON DELETE CASCADE,
        note TEXT NOT NULL,             -- JSON, as in the API, without attachments
        step_id TEXT NOT NULL,          -- which has them
        answers TEXT NOT NULL           -- the id of a review or a takeover request, or empty
    );
    CREATE INDEX unread_notes_by_box ON unread_notes (box_id)
)sql";

} // namespace

std::span<const std::string_view> migrations()
{
    static constexpr std::string_view scripts[] = {firstSchema};
    return scripts;
}

} // namespace vitrine
