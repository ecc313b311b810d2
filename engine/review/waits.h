// The calls that wait for the person to answer something.
#pragma once

#include "core/cancellation.h"

namespace vitrine {

class Waits
{
public:
    explicit Waits(EventLoop &loop);

    // `finish` is called once: when the request is answered, the time is up, or the caller has gone.
    void add(const std::string &requestId, Millis time, const Cancellation &cancellation,
             const std::function<void()> &finish);
    void answered(const std::string &requestId) const { m_answered.notify(requestId); }

private:
    struct Wait
    {
        Registration answer;
        Registration timer;
        Registration cancellation;
    };

    EventLoop &m_loop;
    Signal<const std::string &> m_answered;
    std::map<std::uint64_t, Wait> m_waits;
    std::uint64_t m_lastKey = 0;
};

} // namespace vitrine
