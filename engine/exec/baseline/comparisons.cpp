#include "exec/baseline/comparisons.h"

#include "core/log.h"
#include "core/process.h"
#include "core/text.h"
#include "core/workers.h"
#include "exec/baseline/comparison.h"
#include "store/step_table.h"

#include <sys/stat.h>

namespace vitrine {
namespace {

constexpr Millis boxPatience = 60s;
constexpr std::size_t blockBytes = 256 << 10;

std::string cutShortBy(const boxd::JobEnd &end)
{
    if (end.timedOut)
        return "ran out of time";
    if (end.endReason == EndReason::Stopped)
        return "was stopped";
    if (end.endReason == EndReason::OutputLimit)
        return "printed more than maxOutputBytes";
    if (end.memoryRanOut)
        return "ran out of memory";
    return end.signal != 0 ? concat("was ended by ", signalName(end.signal)) : "";
}

// Whether all of the output was there. Anything but a plain file could make this thread wait for ever.
bool feedOutput(baseline::TestRun &run, const boxd::JobResult &job, std::int64_t maxBytes)
{
    const int file = job.attached.fds.empty() ? -1 : job.attached.fds[0].get();
    struct stat status = {};
    if (fstat(file, &status) < 0 || !S_ISREG(status.st_mode))
        return job.out.totalBytes == 0 && job.err.totalBytes == 0;
    std::string block(blockBytes, '\0');
    // The file of an older result also holds its tails, after the output.
    const std::int64_t size = job.out.totalBytes + job.err.totalBytes;
    for (off_t offset = 0; offset < size;) {
        const auto wanted = std::min(block.size(), std::size_t(size - offset));
        const ssize_t count = offset < maxBytes ? pread(file, block.data(), wanted, offset) : 0;
        if (count <= 0)
            return false;
        run.feed({block.data(), std::size_t(count)});
        offset += count;
    }
    return true;
}

void recognise(baseline::TestRun &run, const boxd::JobResult &job, std::int64_t maxBytes)
{
    const bool isWhole = feedOutput(run, job, maxBytes);
    run.finish(job.exitCode, isWhole ? cutShortBy(job) : "printed output that the box could not keep");
}

struct Runs
{
    std::string execId;
    boxd::JobResult mine;
    Result<boxd::JobResult> earlier;
};

BaselineReport reportOn(const Runs &runs, std::int64_t maxBytes)
{
    baseline::TestRun mine(runs.mine.baselineOf);
    baseline::TestRun earlier(runs.mine.baselineOf);
    recognise(mine, runs.mine, maxBytes);
    if (runs.earlier)
        recognise(earlier, *runs.earlier, maxBytes);
    else
        earlier.finish(-1, concat("did not take place (", oneLine(runs.earlier.error().message, 200), ')'));

    baseline::Comparison found = baseline::compare(mine, earlier);
    BaselineReport report{found.summary,
                          found.counts,
                          found.conclusive,
                          std::move(found.onlyMine),
                          std::move(found.alreadyFailing),
                          std::move(found.fixedByMine),
                          std::move(found.unconfirmed)};
    report.mineLog = boxd::mineLogOf(runs.execId);
    if (runs.earlier) {
        report.baselineExitCode = runs.earlier->exitCode;
        report.baselineLog = boxd::baselineLogOf(runs.execId);
    }
    return report;
}

} // namespace

Comparisons::Comparisons(const Settings &settings, Workers &workers, Database &database, Boxes &boxes)
    : m_settings(settings)
    , m_workers(workers)
    , m_database(database)
    , m_boxes(boxes)
{}

void Comparisons::of(const BoxPtr &box, const std::string &execId, boxd::JobResult mine,
                     const Done<BaselineReport> &done)
{
    if (std::optional<BaselineReport> kept = TRY_ASYNC(done, findComparison(m_database, box->id, execId)))
        return done(std::move(*kept));
    const auto runs = std::make_shared<Runs>(Runs{execId, std::move(mine), Error()});
    const auto keep = [this, box, execId, done](Result<BaselineReport> report) {
        logFailure(saveComparison(m_database, box->id, execId, *report));
        done(std::move(report));
    };
    const auto compare = [this, runs, keep, done](Result<boxd::JobResult> earlier) {
        // Any other error is the box's word on why there was no second run.
        if (!earlier && earlier.error().code == ErrorCode::Unavailable)
            return done(earlier.error());
        runs->earlier = std::move(earlier);
        const std::int64_t maxBytes = std::int64_t{m_settings.maxOutputMb} << 20;
        m_workers.run<BaselineReport>([runs, maxBytes] { return reportOn(*runs, maxBytes); }, keep);
    };
    TRY_ASYNC(done, m_boxes.boxd(*box))->call(boxd::BaselineRun{{execId}}, boxPatience, compare);
}

} // namespace vitrine
