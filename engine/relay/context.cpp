#include "relay/context.h"

namespace vitrine::relay {

Result<HostRanges> BoxContext::hostRanges() const
{
    HostRanges ranges = TRY(machine.addresses.current());
    machine.engineAddresses.addTo(ranges, policy.engineNames());
    return ranges;
}

NetworkEntry BoxContext::entryFor(const Destination &wanted) const
{
    return {.stepId = stepId,
            .host = wanted.host,
            .port = wanted.port,
            .connections = 1,
            .firstAt = machine.loop.clock().now()};
}

void BoxContext::record(NetworkEntry entry)
{
    entry.lastAt = machine.loop.clock().now();
    ledger.add(std::move(entry));
    stirred();
}

void BoxContext::recordRefusal(NetworkEntry entry, const Refusal &refusal)
{
    entry.outcome = NetworkOutcome::Refused;
    entry.refusal = refusal.rule;
    entry.reason = refusal.reason;
    record(std::move(entry));
}

void BoxContext::recordFailure(NetworkEntry entry, std::string reason)
{
    entry.outcome = NetworkOutcome::Failed;
    entry.reason = std::move(reason);
    record(std::move(entry));
}

} // namespace vitrine::relay
