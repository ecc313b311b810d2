#include "core/workers.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace vitrine {

struct Workers::State
{
    explicit State(EventLoop &eventLoop)
        : loop(eventLoop)
    {}

    void serve(const std::weak_ptr<State> &self)
    {
        for (;;) {
            std::unique_lock lock(mutex);
            changed.wait(lock, [this] { return stopping || !queue.empty(); });
            if (queue.empty())
                return;
            const auto job = std::move(queue.front());
            queue.pop_front();
            lock.unlock();
            job.second();
            loop.post([self, ticket = job.first] {
                if (const auto state = self.lock())
                    state->continuations.extract(ticket).mapped()();
            });
        }
    }

    EventLoop &loop;
    std::vector<std::thread> threads;
    // Continuations never leave the loop's thread, so what they capture is also destroyed there.
    std::map<std::uint64_t, std::function<void()>> continuations;
    std::uint64_t lastTicket = 0;

    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::pair<std::uint64_t, std::function<void()>>> queue;
    bool stopping = false;
};

Workers::Workers(EventLoop &loop, int threadCount)
    : m_state(std::make_shared<State>(loop))
{
    for (int i = 0; i < threadCount; ++i)
        m_state->threads.emplace_back([state = m_state.get(), self = std::weak_ptr(m_state)] { state->serve(self); });
}

Workers::~Workers()
{
    {
        const std::lock_guard lock(m_state->mutex);
        m_state->stopping = true;
    }
    m_state->changed.notify_all();
    for (std::thread &thread : m_state->threads)
        thread.join();
}

void Workers::enqueue(std::function<void()> work, std::function<void()> finish)
{
    m_state->continuations.emplace(++m_state->lastTicket, std::move(finish));
    const std::lock_guard lock(m_state->mutex);
    m_state->queue.emplace_back(m_state->lastTicket, std::move(work));
    m_state->changed.notify_one();
}

} // namespace vitrine
