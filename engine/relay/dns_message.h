// The little of DNS that a box's name server needs: reading one question, and answering it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vitrine::relay {

enum class DnsCode : std::uint8_t { Ok, Malformed, ServerFailure, NoSuchName, NotImplemented };

struct DnsQuery
{
    enum Type : std::uint16_t { A = 1, Mx = 15, Txt = 16, Aaaa = 28, Srv = 33 };

    std::string echo;              // the header and the question, as they came
    DnsCode problem = DnsCode::Ok; // what to answer without looking further
    std::string name;              // in lower case; passes isHostName()
    std::uint16_t type = 0;
};

// Nothing for a packet that deserves no answer.
std::optional<DnsQuery> parseDnsQuery(std::string_view packet);
// With no record, or with one A record.
std::string dnsAnswer(const DnsQuery &query, DnsCode code, std::optional<std::uint32_t> address = std::nullopt);
// Another server's answer to the same question, made out to this query.
std::string passedOnAnswer(const DnsQuery &query, std::string answer);
// An answer that is too long for a datagram becomes one that tells the client to ask over TCP.
std::string fitForDatagram(const DnsQuery &query, std::string answer);

} // namespace vitrine::relay
