// Knows which agents are still there. Each `vitrine mcp` names its calls with a session, and keeps a stream open under
// that name, which the kernel closes however the process ends.
#pragma once

#include "boxes/boxes.h"
#include "core/streams.h"

namespace vitrine {

class AgentSessions
{
public:
    // For a stream that broke to come back, and for the agents of the last engine to find this one.
    static constexpr Millis timeToReconnect = 2s;
    static constexpr Millis timeToArrive = 30s;

    AgentSessions(EventLoop &loop, Boxes &boxes);

    // Once the boxes of the last engine have been picked up.
    void begin();
    // The agent is there for as long as the stream lives.
    Result<std::shared_ptr<ByteSource>> attend(const std::string &session);

private:
    struct Session
    {
        int streams = 0;
        Registration deadline;
    };

    void expect(const std::string &session);
    void giveUpAfter(const std::string &session, Millis time);
    void setLeft(const std::string &session, bool hasLeft);

    EventLoop &m_loop;
    Boxes &m_boxes;
    std::map<std::string, Session> m_sessions;
    Registration m_sessionCalled;
    Guard m_guard;
};

} // namespace vitrine
