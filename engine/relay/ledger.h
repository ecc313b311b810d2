// What one box's connections have done since the engine last asked. Its size is bounded, whatever the box does.
#pragma once

#include "protocol/network_types.h"

#include <functional>
#include <map>
#include <tuple>

namespace vitrine::relay {

class Ledger
{
public:
    // For each outcome, of lookups and of connections, so that a flood of refusals or lookups hides nothing that was
    // reached.
    static constexpr std::size_t maxEntries = 256;

    // `entry` has its counts and both its times.
    void add(NetworkEntry entry);
    std::vector<NetworkEntry> take();
    bool isEmpty() const { return m_entries.empty(); }

private:
    using Key = std::tuple<std::string, std::string, int, NetworkOutcome, NetworkRoute, std::string>;

    std::map<Key, NetworkEntry> m_entries;
    std::map<std::pair<NetworkOutcome, bool>, std::size_t> m_counts;
};

} // namespace vitrine::relay
