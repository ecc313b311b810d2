// A single-threaded loop over descriptors and timers, shared by the engine and its helper programs.
#pragma once

#include "core/clock.h"
#include "core/unique_fd.h"

#include <cstdint>
#include <memory>

namespace vitrine {

// Ends a watch, a timer or a subscription when it is destroyed or reset. That is safe from inside its own callback.
class [[nodiscard]] Registration
{
public:
    Registration() = default;
    explicit Registration(std::function<void()> end)
        : m_end(std::move(end))
    {}
    Registration(Registration &&other) noexcept
        : m_end(std::exchange(other.m_end, nullptr))
    {}
    Registration &operator=(Registration &&other) noexcept
    {
        reset();
        m_end = std::exchange(other.m_end, nullptr);
        return *this;
    }
    ~Registration() { reset(); }

    explicit operator bool() const { return bool(m_end); }
    void reset()
    {
        if (const auto end = std::exchange(m_end, nullptr))
            end();
    }

private:
    std::function<void()> m_end;
};

class EventLoop
{
public:
    using Callback = std::function<void()>;

    EventLoop();
    ~EventLoop();

    // Level-triggered; a hang-up or an error counts as ready. A descriptor has at most one watch of each kind, and
    // must stay open for as long as it is watched.
    Registration whenReadable(int fd, Callback callback);
    Registration whenWritable(int fd, Callback callback);
    Registration after(Millis delay, Callback callback);
    // Runs `callback` on the loop's thread, in a later turn. The only member that another thread may call.
    void post(Callback callback);

    void run();
    void quit();
    // To live inside another loop: call dispatch() whenever fd() is readable.
    int fd() const;
    // Handles what is ready, waiting at most `wait` for something to be.
    void dispatch(Millis wait = 0ms);

    const Clock &clock() const;
    // For tests: moves the clock on, which makes timers due.
    void advanceClock(Millis amount);

private:
    struct State;
    std::shared_ptr<State> m_state; // registrations may outlive the loop
};

} // namespace vitrine
