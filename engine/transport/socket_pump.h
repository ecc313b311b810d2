// Carries bytes both ways between two sockets. Each direction waits for its reader, so memory stays bounded.
#pragma once

#include "core/event_loop.h"

#include <array>
#include <span>

namespace vitrine {

// A socket whose calls never block.
class PumpEnd
{
public:
    enum class Next { Go, WhenReadable, WhenWritable, Ended };
    struct Progress
    {
        Next next = Next::Go;
        std::size_t bytes = 0;
    };

    explicit PumpEnd(UniqueFd socket)
        : m_socket(std::move(socket))
    {}
    virtual ~PumpEnd() = default;

    int fd() const { return m_socket.get(); }
    virtual Progress read(std::span<char> room);
    virtual Progress write(std::string_view bytes);
    virtual void finishWriting();

private:
    UniqueFd m_socket;
};

class SocketPump
{
public:
    // How long one direction may stay silent after the other has ended.
    static constexpr Millis linger = 30s;

    struct Side
    {
        std::unique_ptr<PumpEnd> end;
        std::string received;        // read from it already, and passed on first
        std::function<void()> spoke; // optional: more has been read from it
    };

    // `ended` is called once, in a later turn, and may destroy the pump.
    SocketPump(EventLoop &loop, Side one, Side other, std::function<void()> ended);

private:
    struct Flow
    {
        Side source;
        std::size_t passedOn = 0; // of source.received
        bool hasEnded = false;
        std::array<bool, 2> wanted{}; // readable and writable, of the source's socket
        std::array<Registration, 2> watches;
    };

    void turn();
    bool advance(Flow &from, Flow &to);
    void watch(Flow &flow);

    EventLoop &m_loop;
    std::array<Flow, 2> m_flows;
    std::function<void()> m_ended;
    Registration m_timer;
};

} // namespace vitrine
