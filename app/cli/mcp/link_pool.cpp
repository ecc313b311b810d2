#include "cli/mcp/link_pool.h"

#include "core/text.h"

#include <sys/eventfd.h>
#include <thread>

namespace vitrine::cli {

constexpr std::size_t maxBusy = 512;
constexpr std::size_t maxIdle = 4;

struct LinkPool::Worker
{
    explicit Worker(UniqueFd event)
        : interrupt(std::move(event))
        , link(interrupt.get())
    {}

    UniqueFd interrupt;
    EngineLink link;
    std::thread thread;
    Result<Json> result = Json();
    Done<Json> done;
    Registration whenCancelled;
};

LinkPool::LinkPool(EventLoop &loop)
    : m_loop(loop)
{}

LinkPool::~LinkPool()
{
    for (const auto &[key, worker] : m_busy)
        eventfd_write(worker->interrupt.get(), 1);
    for (const auto &[key, worker] : m_busy)
        worker->thread.join();
}

void LinkPool::run(const Cancellation &cancellation, Work work, Done<Json> done)
{
    const std::shared_ptr<Worker> worker = TRY_ASYNC(done, takeWorker());
    m_busy.emplace(worker.get(), worker);
    worker->done = std::move(done);
    worker->whenCancelled = cancellation.whenCancelled([fd = worker->interrupt.get()] { eventfd_write(fd, 1); });
    worker->thread = std::thread(
        [this, &held = *worker, work = std::move(work), report = m_guard([this, key = worker.get()] { finish(key); })] {
            held.result = work(held.link);
            m_loop.post(report);
        });
}

Result<std::shared_ptr<LinkPool::Worker>> LinkPool::takeWorker()
{
    if (m_busy.size() >= maxBusy)
        return Error{ErrorCode::NoCapacity, concat(maxBusy, " calls are already under way."), "Wait for one to end."};
    if (m_idle.empty())
        return std::make_shared<Worker>(TRY(checkedFd(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "start a call")));
    std::shared_ptr<Worker> worker = std::move(m_idle.back());
    m_idle.pop_back();
    return worker;
}

void LinkPool::finish(const Worker *key)
{
    const std::shared_ptr<Worker> worker = std::move(m_busy.extract(key).mapped());
    worker->thread.join();
    worker->whenCancelled.reset();
    eventfd_t ignored = 0;
    eventfd_read(worker->interrupt.get(), &ignored);
    const Done<Json> done = std::exchange(worker->done, nullptr);
    Result<Json> result = std::move(worker->result);
    if (m_idle.size() < maxIdle)
        m_idle.push_back(worker);
    done(std::move(result));
}

} // namespace vitrine::cli
