// A few threads for work that would block the event loop, such as writing a file.
#pragma once

#include "core/event_loop.h"

namespace vitrine {

class Workers
{
public:
    Workers(EventLoop &loop, int threadCount);
    // Finishes the work already given; its continuations are dropped.
    ~Workers();

    // `work` runs on a worker, then `done` on the loop's thread.
    template<class T>
    void run(std::function<Result<T>()> work, Done<T> done)
    {
        auto result = std::make_shared<std::optional<Result<T>>>();
        enqueue([result, work = std::move(work)] { result->emplace(work()); },
                [result, done = std::move(done)] { done(std::move(**result)); });
    }

private:
    void enqueue(std::function<void()> work, std::function<void()> finish);

    struct State;
    std::shared_ptr<State> m_state;
};

} // namespace vitrine
