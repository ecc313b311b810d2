#include "boxes/step_search.h"

#include "core/log.h"
#include "core/workers.h"
#include "store/search_index.h"

namespace vitrine {
namespace {

constexpr int batchSteps = 200; // a few milliseconds of the loop
constexpr Millis indexDelay = 3s;

} // namespace

StepSearch::StepSearch(EventLoop &loop, Workers &workers, const DataFolder &folder, Database &database, Boxes &boxes,
                       const Timeline &timeline)
    : m_loop(loop)
    , m_workers(workers)
    , m_path(folder.database())
    , m_database(database)
    , m_timeline(timeline)
    , m_boxChanged(boxes.changed.listen([this](const Box &) {
        if (!m_timer)
            indexAfter(indexDelay);
    }))
{}

void StepSearch::indexAfter(Millis delay)
{
    m_timer = m_loop.after(delay, [this] { index(); });
}

void StepSearch::index()
{
    // On a full disk the search goes ahead with what the index has.
    const Result<bool> more = indexSteps(m_database, batchSteps);
    logFailure(more);
    if (more.valueOr(false))
        return indexAfter(0ms);
    const auto waiting = std::exchange(m_waiting, {});
    m_timer.reset();
    for (const auto &search : waiting)
        search();
}

void StepSearch::find(const SearchRequest &request, const Done<SearchResult> &done)
{
    const auto answer = [this, limit = std::size_t(request.limit), done](Result<SearchHits> found) {
        SearchHits hits = TRY_ASYNC(done, std::move(found));
        SearchResult result{std::move(hits.boxes), {}, hits.steps.size() > limit};
        result.boxes.resize(std::min(result.boxes.size(), limit));
        hits.steps.resize(std::min(hits.steps.size(), limit));
        for (const FoundStep &hit : hits.steps) {
            if (Result<Step> step = m_timeline.step(hit.step.id))
                result.steps.push_back({hit.boxId, step.take()});
        }
        done(std::move(result));
    };
    m_waiting.emplace_back([this, request, answer] {
        m_workers.run<SearchHits>(
            [path = m_path, request] { return searchRecords(path, request.query, request.limit + 1); },
            m_guard(answer));
    });
    indexAfter(0ms);
}

} // namespace vitrine
