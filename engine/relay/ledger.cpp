#include "relay/ledger.h"

#include <algorithm>

namespace vitrine::relay {

void Ledger::add(NetworkEntry entry)
{
    const auto keyOf = [](const NetworkEntry &e) {
        return Key(e.stepId, e.host, e.port, e.outcome, e.route, e.reason);
    };
    entry.allowed = entry.outcome != NetworkOutcome::Refused;
    std::size_t &count = m_counts[{entry.outcome, entry.port == 0}];
    if (count >= maxEntries && !m_entries.contains(keyOf(entry)))
        entry.forgetDestination();
    const auto [found, isNew] = m_entries.try_emplace(keyOf(entry), entry);
    if (isNew) {
        ++count;
        return;
    }
    NetworkEntry &sum = found->second;
    sum.connections += entry.connections;
    sum.bytesSent += entry.bytesSent;
    sum.bytesReceived += entry.bytesReceived;
    sum.firstAt = std::min(sum.firstAt, entry.firstAt);
    sum.lastAt = std::max(sum.lastAt, entry.lastAt);
}

std::vector<NetworkEntry> Ledger::take()
{
    std::vector<NetworkEntry> entries;
    for (auto &[key, entry] : std::exchange(m_entries, {}))
        entries.push_back(std::move(entry));
    m_counts.clear();
    std::stable_sort(entries.begin(), entries.end(),
                     [](const NetworkEntry &a, const NetworkEntry &b) { return a.firstAt < b.firstAt; });
    return entries;
}

} // namespace vitrine::relay
