// The order in which commands wrote to their pipes.
//
// Two pipes do not say which was written first. But the kernel can queue a real-time signal for each write to either,
// and that one queue is in order. In packet mode the pipes also keep the writes apart, so the two can be matched up.
#pragma once

#include "core/event_loop.h"

#include <map>

namespace vitrine::boxd {

class WriteLog
{
public:
    WriteLog();

    // `written` is called, from poll(), for each write to the pipe whose reading end is `fd`. The kernel also counts a
    // write that found the pipe full, and the closing of the pipe.
    Registration watch(int fd, std::function<void()> written);
    void poll();

private:
    UniqueFd m_signals;
    std::map<int, std::function<void()>> m_watchers;
};

} // namespace vitrine::boxd
