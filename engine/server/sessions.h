// The person's signed-in browsers: one-time codes, and the sessions that they are exchanged for.
//
// A session's token is never a cookie. Browsers send a cookie to every port of a host, so also to whatever a box or
// another program serves there. The page keeps it in its origin's storage and sends it by hand, which leaves no request
// for another site to forge. Sessions end with the engine, so the next program on its port finds only dead tokens.
#pragma once

#include "api/operation.h"
#include "core/event_loop.h"

#include <list>

namespace vitrine {

class Sessions
{
public:
    static constexpr std::chrono::minutes codeLifetime{5};
    static constexpr std::chrono::hours sessionLifetime{12};
    // Of codes, and of sessions. The oldest makes room.
    static constexpr std::size_t maxKept = 64;

    explicit Sessions(EventLoop &loop)
        : m_loop(loop)
    {}

    std::string newCode() { return add(m_codes, codeLifetime); }
    // The new session's token. A code works once.
    Result<std::string> redeem(std::string_view code);
    // What is cancelled when that session ends; nothing if there is no such session.
    std::optional<Cancellation> find(std::string_view token) const;
    void end(std::string_view token) { remove(m_sessions, token); }
    // With the codes that have not been used.
    void endAll();

private:
    struct Key
    {
        std::string secret;
        Timestamp expiresAt;
        Cancellation ended;
        Registration timer;
    };

    std::string add(std::list<Key> &keys, Millis lifetime);
    // Whether it was there and had not expired.
    bool remove(std::list<Key> &keys, std::string_view secret);

    EventLoop &m_loop;
    std::list<Key> m_codes;
    std::list<Key> m_sessions;
};

// Whether a session may use the route: it can do what the takeover page does, and nothing else of the person's.
bool isOpenToSessions(const Route &route);
// Makes a stream in `reply`, such as the live screen, end when `ended` is cancelled.
void endWith(Reply &reply, const Cancellation &ended);

} // namespace vitrine
