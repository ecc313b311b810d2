// Ways for objects on one thread to call each other back without outliving each other.
#pragma once

#include "core/event_loop.h"

#include <map>

namespace vitrine {

// Drops the continuations that it wraps once its owner is destroyed.
class Guard
{
public:
    Guard() = default;
    Guard(const Guard &) = delete;
    Guard &operator=(const Guard &) = delete;

    template<class Function>
    auto operator()(Function function) const
    {
        return [alive = std::weak_ptr(m_alive), function = std::move(function)](auto &&...arguments) mutable {
            if (!alive.expired())
                function(std::forward<decltype(arguments)>(arguments)...);
        };
    }

private:
    std::shared_ptr<bool> m_alive = std::make_shared<bool>(true);
};

// Tells its listeners, in the order in which they came. A listener may add or end listeners, itself included.
template<class... Arguments>
class Signal
{
public:
    using Listener = std::function<void(Arguments...)>;

    Registration listen(Listener listener)
    {
        m_listeners->emplace(++m_last, std::move(listener));
        return Registration([weak = std::weak_ptr(m_listeners), key = m_last] {
            if (const auto listeners = weak.lock())
                const auto removed = listeners->extract(key);
        });
    }

    void notify(Arguments... arguments) const
    {
        const auto listeners = m_listeners;
        const std::uint64_t last = m_last;
        for (auto next = listeners->begin(); next != listeners->end() && next->first <= last;) {
            const auto [key, listener] = *next;
            listener(arguments...);
            next = listeners->upper_bound(key);
        }
    }

    bool hasListeners() const { return !m_listeners->empty(); }

private:
    std::shared_ptr<std::map<std::uint64_t, Listener>> m_listeners =
        std::make_shared<std::map<std::uint64_t, Listener>>();
    std::uint64_t m_last = 0;
};

} // namespace vitrine
