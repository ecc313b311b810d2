// Work that needs a thread to itself: a call that blocks, or one made inside a box's network namespace.
#pragma once

#include "core/event_loop.h"

#include <memory>

namespace vitrine::relay {

// Each piece of work gets a new thread. No pool: one box's slow lookups cannot hold up another's, and a thread that
// has entered a box's namespace has no right to come back.
Result<void> startThread(std::function<void()> work);
// Moves the calling thread into a network namespace, given by its descriptor or by that of a process in it.
Result<void> enterNetworkOf(int fd);

// `done` runs on the loop's thread.
template<class T>
void runOnThread(EventLoop &loop, std::function<Result<T>()> work, Done<T> done)
{
    // The continuation goes back with the result, so that nothing that it holds is destroyed on the other thread.
    auto held = std::make_shared<Done<T>>(std::move(done));
    std::function<void()> task = [&loop, work = std::move(work), held]() mutable {
        auto result = std::make_shared<Result<T>>(work());
        loop.post([result = std::move(result), held = std::move(held)] {
            std::exchange(*held, nullptr)(std::move(*result));
        });
    };
    if (const Result<void> started = startThread(std::move(task)); !started)
        (*held)(started.error());
}

} // namespace vitrine::relay
