// The addresses of the names under which others reach the engine.
#pragma once

#include "relay/resolver.h"

#include <map>

namespace vitrine::relay {

// It has a resolver of its own, which no box can keep busy. A name that stops resolving keeps its last addresses.
class EngineAddresses
{
public:
    explicit EngineAddresses(EventLoop &loop);

    // Looks up those that it has not tried lately. It fails if a question could not be asked.
    void refresh(std::vector<std::string> names, const Done<void> &done);
    void addTo(HostRanges &ranges, const std::vector<std::string> &names) const;

private:
    struct Known
    {
        Resolver::Addresses addresses;
        std::chrono::nanoseconds until{0};
    };

    const Clock &m_clock;
    Resolver m_resolver;
    std::map<std::string, Known> m_known;
};

} // namespace vitrine::relay
