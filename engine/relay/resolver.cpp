#include "relay/resolver.h"

#include "core/text.h"
#include "relay/socket_address.h"
#include "relay/threads.h"

#include <algorithm>
#include <netdb.h>
#include <resolv.h>

namespace vitrine::relay {
namespace {

constexpr int maxRunning = 16;
constexpr std::size_t maxQueued = 256;
constexpr std::size_t maxWaiters = 4096;
constexpr std::size_t maxKnown = 256;
constexpr std::size_t maxAddresses = 16;
constexpr Millis keptFor = 10s;
constexpr Millis failureKeptFor = 1s;

Error tooMany()
{
    return {ErrorCode::NoCapacity, "the box has too many lookups under way"};
}

Result<Resolver::Addresses> lookUp(const std::string &name)
{
    // The machine's search list would send out names that the policy never saw. This state is the thread's own.
    if (name.find('.') != std::string::npos && res_init() == 0)
        _res.options &= ~static_cast<unsigned long>(RES_DNSRCH | RES_DEFNAMES);
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo *first = nullptr;
    const int problem = getaddrinfo(name.c_str(), nullptr, &hints, &first);
    if (problem == EAI_NONAME || problem == EAI_NODATA)
        return Error{ErrorCode::NotFound, concat("lookup ", name, ": no such host")};
    if (problem != 0) {
        return Error{problem == EAI_AGAIN || problem == EAI_FAIL ? ErrorCode::Unavailable : ErrorCode::Internal,
                     concat("lookup ", name, ": ", gai_strerror(problem))};
    }
    Resolver::Addresses addresses;
    for (const addrinfo *entry = first; entry && addresses.size() < maxAddresses; entry = entry->ai_next) {
        const std::optional<IpAddress> address = addressOf(entry->ai_addr);
        if (address && std::find(addresses.begin(), addresses.end(), *address) == addresses.end())
            addresses.push_back(*address);
    }
    freeaddrinfo(first);
    return addresses;
}

Result<std::string> askNameServer(const std::string &name, std::uint16_t type)
{
    std::array<unsigned char, NS_PACKETSZ> query{};
    std::string answer(NS_MAXMSG, '\0');
    int size = res_mkquery(ns_o_query, name.c_str(), ns_c_in, type, nullptr, 0, nullptr, query.data(), query.size());
    if (size > 0)
        size = res_send(query.data(), size, reinterpret_cast<unsigned char *>(answer.data()), int(answer.size()));
    if (size <= 0)
        return Error{ErrorCode::Unavailable, concat("lookup ", name, ": the name server does not answer")};
    return answer.substr(0, size);
}

} // namespace

Resolver::Resolver(EventLoop &loop)
    : m_loop(loop)
{}

bool Resolver::wasAsked(const Result<Addresses> &answer)
{
    return answer || answer.error().code == ErrorCode::NotFound || answer.error().code == ErrorCode::Unavailable;
}

bool Resolver::isFull() const
{
    return m_queue.size() >= maxQueued;
}

template<class T>
void Resolver::enqueue(std::function<Result<T>()> work, Done<T> done)
{
    if (isFull())
        return done(tooMany());
    m_queue.emplace_back([this, work = std::move(work), done = std::move(done)] {
        runOnThread<T>(m_loop, work, m_guard([this, done](Result<T> result) {
                           --m_running;
                           startNext();
                           done(std::move(result));
                       }));
    });
    startNext();
}

void Resolver::startNext()
{
    if (m_running >= maxRunning || m_queue.empty())
        return;
    ++m_running;
    const std::function<void()> start = std::move(m_queue.front());
    m_queue.pop_front();
    start();
}

void Resolver::resolve(const std::string &host, Done<Addresses> done)
{
    if (const std::optional<IpAddress> address = IpAddress::parse(host))
        return done(Addresses{*address});
    if (const auto known = m_known.find(host); known != m_known.end() && m_loop.clock().steady() < known->second.until)
        return done(known->second.answer);
    if (m_waiters >= maxWaiters)
        return done(tooMany());
    ++m_waiters;
    std::vector<Done<Addresses>> &waiters = m_awaited[host];
    waiters.push_back(std::move(done));
    if (waiters.size() > 1)
        return;
    enqueue<Addresses>([host] { return lookUp(host); },
                       [this, host](const Result<Addresses> &answer) {
                           if (m_known.size() >= maxKnown)
                               m_known.clear();
                           if (answer || answer.error().code != ErrorCode::NoCapacity)
                               m_known.insert_or_assign(
                                   host, Known{answer, m_loop.clock().steady() + (answer ? keptFor : failureKeptFor)});
                           const auto waiting = m_awaited.extract(host);
                           m_waiters -= waiting.mapped().size();
                           for (const Done<Addresses> &waiter : waiting.mapped())
                               waiter(answer);
                       });
}

void Resolver::ask(const std::string &name, std::uint16_t type, const Done<std::string> &done)
{
    enqueue<std::string>([name, type] { return askNameServer(name, type); }, done);
}

} // namespace vitrine::relay
