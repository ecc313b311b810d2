// What a command prints into: two pipes, or a terminal.
#pragma once

#include "core/event_loop.h"
#include "protocol/procs_types.h"

namespace vitrine::boxd {

class OutputSource
{
public:
    struct Listener
    {
        std::function<void(OutputStream, std::string_view)> received;
        std::function<void()> closed; // no process holds the other end any more
    };

    virtual ~OutputSource() = default;
    // While it is paused, a command that prints has to wait.
    virtual void setPaused(bool paused) = 0;
    // Reads what is waiting, even if paused, without waiting for more.
    virtual void drain() = 0;
    virtual bool isOpen() const = 0;
};

} // namespace vitrine::boxd
