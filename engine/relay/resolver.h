// One box's lookups through the machine's own resolver, a few at a time.
#pragma once

#include "core/notify.h"
#include "protocol/ip_address.h"

#include <deque>

namespace vitrine::relay {

// An error's message continues "could not reach X: ". NotFound means that the name does not exist, and
// Unavailable that no name server could say; with any other the question was never asked.
class Resolver
{
public:
    using Addresses = std::vector<IpAddress>;

    explicit Resolver(EventLoop &loop);

    static bool wasAsked(const Result<Addresses> &answer);
    bool isFull() const;
    // An address as text is its own answer. The answer to a box's query is kept for the connection that follows it.
    void resolve(const std::string &host, Done<Addresses> done);
    // The whole answer of the machine's name server, for records other than addresses.
    void ask(const std::string &name, std::uint16_t type, const Done<std::string> &done);

private:
    struct Known
    {
        Result<Addresses> answer;
        std::chrono::nanoseconds until;
    };

    template<class T>
    void enqueue(std::function<Result<T>()> work, Done<T> done);
    void startNext();

    EventLoop &m_loop;
    std::map<std::string, Known> m_known;
    std::map<std::string, std::vector<Done<Addresses>>> m_awaited;
    std::deque<std::function<void()>> m_queue;
    std::size_t m_waiters = 0; // in all of m_awaited
    int m_running = 0;
    Guard m_guard;
};

} // namespace vitrine::relay
