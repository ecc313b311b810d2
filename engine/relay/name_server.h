// A box's name server, over UDP and TCP. It asks the machine's resolver only about names that the box may reach.
#pragma once

#include "relay/context.h"
#include "relay/dns_message.h"

#include <list>
#include <map>

namespace vitrine::relay {

class NameServer
{
public:
    NameServer(BoxContext &box, UniqueFd datagrams);

    void serve(UniqueFd connection);

private:
    struct Stream
    {
        UniqueFd socket;
        std::string received;
        Registration watch;
        Registration deadline;
        Guard guard;
    };
    using StreamRef = std::list<Stream>::iterator;
    using Reply = std::function<void(std::string)>;

    void readDatagrams();
    void awaitQuery(StreamRef stream);
    void readStream(StreamRef stream);
    bool isLogged(const DnsQuery &query);
    void answer(const DnsQuery &query, const Reply &reply);
    void answerAddress(const DnsQuery &query, const Reply &reply);
    void passOn(const DnsQuery &query, const Reply &reply);
    std::string standInAnswer(const DnsQuery &query);

    BoxContext &m_box;
    UniqueFd m_datagrams;
    Registration m_watch;
    std::list<Stream> m_streams;
    std::map<std::pair<std::string, std::string>, std::uint16_t>
        m_unpaired; // by step and name: the type that was logged
    Guard m_guard;
};

} // namespace vitrine::relay
