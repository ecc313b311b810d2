#include "relay/engine_addresses.h"

namespace vitrine::relay {
namespace {

constexpr Millis keptFor = 60s;

} // namespace

EngineAddresses::EngineAddresses(EventLoop &loop)
    : m_clock(loop.clock())
    , m_resolver(loop)
{}

void EngineAddresses::refresh(std::vector<std::string> names, const Done<void> &done)
{
    std::erase_if(names, [this](const std::string &name) { return m_clock.steady() < m_known[name].until; });
    if (names.empty())
        return done({});
    m_resolver.resolve(names.front(), [this, names, done](const Result<Resolver::Addresses> &found) {
        if (!Resolver::wasAsked(found))
            return done(found.error());
        Known &known = m_known[names.front()];
        known = {found.valueOr(known.addresses), m_clock.steady() + keptFor};
        refresh(names, done);
    });
}

void EngineAddresses::addTo(HostRanges &ranges, const std::vector<std::string> &names) const
{
    for (const std::string &name : names) {
        if (const auto known = m_known.find(name); known != m_known.end()) {
            for (const IpAddress &address : known->second.addresses)
                ranges.own.push_back({address});
        }
    }
}

} // namespace vitrine::relay
