// The keeper's hold on vitrine-relay: it starts one, or finds an earlier keeper's, and replaces one that dies.
#pragma once

#include "core/process.h"
#include "protocol/channel.h"
#include "protocol/relay_messages.h"

namespace vitrine::keeper {

class RelaySlot
{
public:
    RelaySlot(EventLoop &loop, std::string dataFolder);
    // The keeper leaves only when no box runs, so this ends its relay too. An earlier keeper's leaves by itself.
    ~RelaySlot();

    // A relay listens once this has succeeded.
    Result<void> ensureRunning();
    // Gives a box its network, from this relay and from each later one, until the registration ends. `pidFd` has to
    // stay open for that long, and `done` is called by then. `network` is the namespace of a box that is starting.
    Registration attach(const std::string &id, relay::Rules rules, int pidFd, UniqueFd network, const Done<void> &done);

private:
    struct Attached
    {
        relay::Rules rules;
        int pidFd = -1;
        Done<void> first; // until the first relay has answered
        Registration retry;
    };

    Result<UniqueFd> launch();
    void replace();
    void send(const std::string &id, UniqueFd network, const Done<void> &done);
    void restore(const std::string &id, int triesLeft);

    EventLoop &m_loop;
    std::string m_dataFolder;
    std::map<std::string, Attached> m_boxes;
    std::unique_ptr<Channel> m_channel;
    std::optional<Child> m_child;
    std::chrono::nanoseconds m_startedAt{0};
    Registration m_replacement;
};

} // namespace vitrine::keeper
