#include "snapshots/forks.h"

#include "core/log.h"
#include "core/text.h"
#include "snapshots/snapshot_plan.h"

#include <algorithm>

namespace vitrine {
namespace {

// Each copies /work in a process of its own.
constexpr int startsAtOnce = 4;

} // namespace

struct Forks::Fork
{
    ForkRequest request;
    Requester requester;
    Done<ForkResult> done;
    BoxPtr source;
    std::chrono::nanoseconds since;
    std::string snapshot;
    ForkResult result;
    int begun = 0;
    int ended = 0;
    std::optional<Error> failure;
};

Forks::Forks(const Clock &clock, const Settings &settings, Database &database, Boxes &boxes, Timeline &timeline,
             LifeCycle &lifeCycle, Snapshots &snapshots, DiskGuard &disk)
    : m_clock(clock)
    , m_settings(settings)
    , m_database(database)
    , m_boxes(boxes)
    , m_timeline(timeline)
    , m_lifeCycle(lifeCycle)
    , m_snapshots(snapshots)
    , m_disk(disk)
{}

void Forks::fork(const ForkRequest &request, const Requester &requester, const Done<ForkResult> &done)
{
    const BoxPtr source = TRY_ASYNC(done, m_boxes.findRunning(request.id));
    TRY_ASYNC(done, requireControl(*source, requester.actor));
    if (const int room = m_settings.maxBoxes - int(m_boxes.countNotStopped()); request.count > room) {
        return done(Error{
            ErrorCode::NoCapacity,
            concat("There is room for ", std::max(room, 0), " more boxes (maxBoxes), not for ", request.count, "."),
            "Ask for fewer copies, or stop boxes that are no longer needed."});
    }
    const auto fork = std::make_shared<Fork>(Fork{request, requester, done, source, m_clock.steady()});
    m_snapshots.save(source, std::nullopt, [this, fork](const Result<Snapshots::Saved> &saved) {
        if (!saved) {
            fork->failure = saved.error();
            return answer(*fork);
        }
        fork->snapshot = saved->row.id;
        fork->result.boxes.resize(fork->request.count);
        if (!saved->files.wasFrozen)
            fork->result.warning = notFrozenWarning;
        const std::int64_t bytesEach = saved->files.hasReflinks ? 0 : saved->files.workBytes;
        if (const Result<void> room = m_disk.requireRoom(bytesEach * fork->request.count); !room) {
            fork->failure = room.error();
            return conclude(fork);
        }
        startMore(fork);
    });
}

void Forks::startMore(const ForkPtr &fork)
{
    while (!fork->failure && fork->begun < fork->request.count && fork->begun - fork->ended < startsAtOnce) {
        const int number = ++fork->begun;
        m_lifeCycle.start(requestForCopy(*fork->source, fork->request, fork->snapshot, number), fork->requester,
                          [this, fork, number](Result<StartResult> started) {
                              if (started)
                                  fork->result.boxes[number - 1] = started.take();
                              else if (!fork->failure)
                                  fork->failure = started.error();
                              if (++fork->ended == (fork->failure ? fork->begun : fork->request.count))
                                  return conclude(fork);
                              startMore(fork);
                          });
    }
}

// The snapshot's row is what marks the fork as unfinished, so its deletion decides.
void Forks::conclude(const ForkPtr &fork)
{
    if (!fork->failure) {
        if (const Result<void> finished = deleteSnapshot(m_database, fork->snapshot); !finished)
            fork->failure = finished.error();
    }
    if (fork->failure) {
        fork->failure->message = "No copy was made. " + fork->failure->message;
        return undo(fork->snapshot, [this, fork] { answer(*fork); });
    }
    m_snapshots.discard(fork->snapshot, logFailure<void>);
    answer(*fork);
}

void Forks::undo(const std::string &snapshot, const std::function<void()> &next)
{
    std::vector<BoxPtr> copies = m_boxes.notStopped();
    std::erase_if(copies, [&snapshot](const BoxPtr &box) {
        return box->origin.layers.empty() || box->origin.layers[0].id != snapshot;
    });
    const auto stopped = [this, snapshot, next,
                          left = std::make_shared<std::size_t>(copies.size() + 1)](const Result<void> &outcome) {
        logFailure(outcome);
        if (--*left == 0)
            m_snapshots.discard(snapshot, [next](const Result<void> &discarded) { logFailure(discarded), next(); });
    };
    for (const BoxPtr &copy : copies)
        m_lifeCycle.stop(copy, Actor::Agent, stopped, "Stopped because the fork could not be finished");
    stopped({});
}

void Forks::undoUnfinished()
{
    for (const SnapshotRow &row : listSnapshots(m_database).valueOr({})) {
        if (row.isOfFork())
            undo(row.id, [] {});
    }
}

void Forks::answer(const Fork &fork)
{
    std::vector<std::string> ids;
    ids.reserve(fork.result.boxes.size());
    for (const StartResult &copy : fork.result.boxes)
        ids.push_back(copy.id);
    if (requireRunning(*fork.source)) {
        logFailure(m_timeline.add(*fork.source, {.kind = StepKind::Fork,
                                                 .actor = fork.requester.actor,
                                                 .note = "Forked the box",
                                                 .summary = fork.failure ? fork.failure->message : join(ids, ", "),
                                                 .ms = (m_clock.steady() - fork.since) / 1ms,
                                                 .ok = !fork.failure}));
    }
    fork.done(fork.failure ? Result<ForkResult>(*fork.failure) : fork.result);
}

} // namespace vitrine
