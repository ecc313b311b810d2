#include "protocol/keychain_link.h"

#include "core/process.h"
#include "core/unix_socket.h"
#include "protocol/channel.h"

#include <csignal>

namespace vitrine {
namespace {

// The person may be asked to unlock it.
constexpr Millis patience = 2min;

} // namespace

struct KeychainLink::Helper
{
    Helper(EventLoop &loop, Child started, UniqueFd socket)
        : child(std::move(started))
        , channel(loop, std::move(socket), std::string(keychain::programName))
    {}
    ~Helper()
    {
        child.sendSignal(SIGKILL);
        child.wait();
    }

    Child child;
    Channel channel;
};

KeychainLink::KeychainLink(EventLoop &loop)
    : m_loop(loop)
{}

KeychainLink::~KeychainLink() = default;

template<class Request>
void KeychainLink::perform(Request request, const Done<typename Request::Reply> &done)
{
    const std::string program = TRY_ASYNC(done, ownProgram(keychain::programName));
    auto [ours, theirs] = TRY_ASYNC(done, makeSocketPair());
    Child child = TRY_ASYNC(done, spawn({{program}, {{keychain::controlFd, theirs.get()}}}));
    const std::uint64_t key = ++m_lastKey;
    const auto &helper = m_helpers[key] = std::make_unique<Helper>(m_loop, std::move(child), std::move(ours));
    helper->channel.call(std::move(request), patience, [this, key, done](Result<typename Request::Reply> reply) {
        m_loop.post(m_guard([this, key] { m_helpers.erase(key); }));
        done(std::move(reply));
    });
}

void KeychainLink::ask(keychain::Read request, const Done<keychain::Entries> &done)
{
    perform(std::move(request), done);
}

void KeychainLink::ask(keychain::Write request, const Done<Empty> &done)
{
    perform(std::move(request), done);
}

} // namespace vitrine
