// Tells an operation that its caller has stopped waiting. Copies share one state.
#pragma once

#include "core/notify.h"

namespace vitrine {

class Cancellation
{
public:
    void cancel() const
    {
        const auto state = m_state;
        if (!std::exchange(state->cancelled, true))
            state->signal.notify();
    }
    bool isCancelled() const { return m_state->cancelled; }
    Registration whenCancelled(std::function<void()> callback) const
    {
        return m_state->signal.listen(std::move(callback));
    }

private:
    struct State
    {
        bool cancelled = false;
        Signal<> signal;
    };
    std::shared_ptr<State> m_state = std::make_shared<State>();
};

} // namespace vitrine
