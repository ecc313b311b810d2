// Secrets in the desktop's keychain. Each request starts vitrine-keychain, and values travel over a socket pair.
#include "core/files.h"
#include "core/notify.h"
#include "core/process.h"
#include "core/text.h"
#include "core/unix_socket.h"
#include "protocol/channel.h"
#include "protocol/keychain_messages.h"
#include "secrets/secret_store.h"

#include <csignal>

namespace vitrine {
namespace {

// The person may be asked to unlock it.
constexpr Millis patience = 2min;

Error unreachable(const Error &cause)
{
    return {ErrorCode::Unavailable, concat("Cannot use the desktop's keychain: ", oneLine(cause.message, 300)),
            R"(Unlock it, and run the engine inside the desktop session. To use a file instead, set "secretStore": )"
            R"("file" in settings.json and restart the engine.)"};
}

struct Helper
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

class KeychainStore : public SecretStore
{
public:
    KeychainStore(EventLoop &loop, std::string owner)
        : m_loop(loop)
        , m_prefix(std::move(owner) + '/')
    {}

    void read(const std::vector<std::string> &names, Done<StringMap> done) override
    {
        keychain::Read request;
        for (const std::string &name : names)
            request.keys.push_back(m_prefix + name);
        ask(std::move(request), [prefixBytes = m_prefix.size(), done](Result<keychain::Entries> entries) {
            StringMap values = TRY_ASYNC(done, std::move(entries)).values;
            for (auto &[key, value] : values)
                key.erase(0, prefixBytes);
            done(std::move(values));
        });
    }

    void write(const std::string &name, const std::optional<std::string> &value, Done<void> done) override
    {
        ask(keychain::Write{m_prefix + name, value},
            [done](const Result<Empty> &written) { done(written ? Result<void>() : written.error()); });
    }

private:
    Result<std::unique_ptr<Helper>> startHelper()
    {
        auto [ours, theirs] = TRY(makeSocketPair());
        Child child = TRY(spawn({{TRY(ownProgram(keychain::programName))}, {{keychain::controlFd, theirs.get()}}}));
        return std::make_unique<Helper>(m_loop, std::move(child), std::move(ours));
    }

    template<class Request>
    void ask(Request request, const Done<typename Request::Reply> &done)
    {
        Result<std::unique_ptr<Helper>> started = startHelper();
        if (!started)
            return done(unreachable(started.error()));
        const std::uint64_t key = ++m_lastKey;
        const auto &helper = m_helpers[key] = started.take();
        helper->channel.call(std::move(request), patience, [this, key, done](Result<typename Request::Reply> reply) {
            m_loop.post(m_guard([this, key] { m_helpers.erase(key); }));
            done(reply ? std::move(reply) : unreachable(reply.error()));
        });
    }

    EventLoop &m_loop;
    std::string m_prefix;
    std::map<std::uint64_t, std::unique_ptr<Helper>> m_helpers;
    std::uint64_t m_lastKey = 0;
    Guard m_guard;
};

} // namespace

std::unique_ptr<SecretStore> keychainStore(EventLoop &loop, std::string owner)
{
    return std::make_unique<KeychainStore>(loop, std::move(owner));
}

bool hasKeychain()
{
    const auto isSet = [](const char *name) { return !environmentValue(name).empty(); };
    const bool hasBus = isSet("DBUS_SESSION_BUS_ADDRESS")
                        || (isSet("XDG_RUNTIME_DIR") && exists(environmentValue("XDG_RUNTIME_DIR") + "/bus"));
    return hasBus && (isSet("DISPLAY") || isSet("WAYLAND_DISPLAY")) && ownProgram(keychain::programName);
}

} // namespace vitrine
