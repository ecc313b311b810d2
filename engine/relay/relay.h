// Serves the keeper and the engine, and leaves when there is neither a keeper nor a box.
#pragma once

#include "core/data_folder.h"
#include "protocol/channel_server.h"
#include "relay/box_network.h"

#include <set>

namespace vitrine::relay {

class Relay
{
public:
    Relay(Machine &machine, DataFolder folder, UniqueFd listener);

private:
    struct Box
    {
        std::unique_ptr<BoxNetwork> network;
        ProcessFd process; // null once it has ended; the box is then kept until its traffic is collected
        Registration exitWatch;
        std::chrono::nanoseconds nextCall{0}; // a flood on a link must not become one of notices to the engine
    };

    void serve(Channel &peer);
    void attach(Attach request, const Done<Empty> &done);
    void detach(const std::string &id);
    Result<Empty> setRules(const SetRules &request);
    Traffic collect(const std::string &id);
    void stir(const std::string &id);
    void leaveIfIdle();
    std::string rulesFile(const std::string &id) const;

    Machine &m_machine;
    DataFolder m_folder;
    std::map<std::string, Box> m_boxes;
    std::set<std::string> m_stirred;
    std::set<std::string> m_linked;
    int m_keepers = 0;
    ChannelServer m_peers;
    Registration m_firstKeeperWait;
};

} // namespace vitrine::relay
