// Runs blocking work with the engine, each piece on a thread of its own, so that no call waits for another.
#pragma once

#include "cli/mcp/engine_link.h"
#include "core/cancellation.h"

namespace vitrine::cli {

class LinkPool
{
public:
    using Work = std::function<Result<Json>(EngineLink &)>;

    explicit LinkPool(EventLoop &loop);
    // Interrupts the work that is under way, and drops its continuations.
    ~LinkPool();

    // `done` runs on the loop's thread. Cancelling interrupts the link's waits.
    void run(const Cancellation &cancellation, Work work, Done<Json> done);

private:
    struct Worker;
    Result<std::shared_ptr<Worker>> takeWorker();
    void finish(const Worker *key);

    EventLoop &m_loop;
    std::vector<std::shared_ptr<Worker>> m_idle; // each keeps its connection open
    std::map<const Worker *, std::shared_ptr<Worker>> m_busy;
    Guard m_guard;
};

} // namespace vitrine::cli
