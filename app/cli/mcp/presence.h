// Tells the engine, and each engine after it, that this agent is still there, by keeping a stream open.
#pragma once

#include "core/unique_fd.h"

#include <thread>

namespace vitrine::cli {

class Presence
{
public:
    Presence() = default;
    ~Presence();

    // The name for this agent's calls. The first call opens the stream; the name is empty if that cannot be done.
    const std::string &session();

private:
    void attend() const;

    std::string m_session;
    UniqueFd m_interrupt;
    std::thread m_thread;
};

} // namespace vitrine::cli
