#include "boxes/idle_rules.h"

#include <algorithm>

namespace vitrine {
namespace {

using std::chrono::hours;
using std::chrono::minutes;

// Timers stand still while the machine sleeps, and the rules go by the time of day.
constexpr Millis longestWait = 1h;

IdleOutlook ofReadyBox(const IdleFacts &facts, const Settings &settings, Timestamp now)
{
    IdleOutlook outlook{{{}, facts.holders}};
    const Timestamp jobHoldEnds =
        facts.newestJobAt ? *facts.newestJobAt + minutes(settings.backgroundHoldMin) : Timestamp();
    if (jobHoldEnds > now)
        outlook.freeze.blockedBy.push_back(FreezeBlocker::BackgroundJob);
    if (!facts.canFreeze)
        outlook.freeze.blockedBy.push_back(FreezeBlocker::NoFreezer);
    if (!facts.holders.empty())
        return outlook;

    const Timestamp rests = std::max(facts.lastUsedAt + minutes(settings.freezeAfterMin), jobHoldEnds);
    if (facts.idleTimeoutMin)
        outlook.stopsAt = std::max(facts.lastUsedAt + minutes(*facts.idleTimeoutMin), jobHoldEnds);
    else // a freeze that is overdue, because no engine ran, still comes first
        outlook.stopsAt = (facts.canFreeze ? std::max(rests, now) : rests) + hours(settings.stopAfterHours);
    if (facts.canFreeze && rests < outlook.stopsAt)
        outlook.freeze.at = rests;
    return outlook;
}

IdleOutlook ofRestingBox(const IdleFacts &facts, const Settings &settings)
{
    const bool isFrozen = facts.status == BoxState::Frozen;
    IdleOutlook outlook{{isFrozen ? facts.restingSince : std::nullopt}};
    if (!facts.holders.empty())
        return outlook;
    // An interrupted box gets its full time, however long the machine was off.
    const Timestamp since = std::max(facts.lastUsedAt, facts.restingSince.value_or(Timestamp()));
    if (facts.idleTimeoutMin)
        outlook.stopsAt = (isFrozen ? facts.lastUsedAt : since) + minutes(*facts.idleTimeoutMin);
    else
        outlook.stopsAt = since + hours(settings.stopAfterHours);
    return outlook;
}

} // namespace

IdleOutlook idleOutlook(const IdleFacts &facts, const Settings &settings, Timestamp now)
{
    if (facts.status == BoxState::Ready)
        return ofReadyBox(facts, settings, now);
    if (facts.status == BoxState::Frozen || facts.status == BoxState::Interrupted)
        return ofRestingBox(facts, settings);
    return {};
}

IdleDecision decideIdle(const IdleFacts &facts, const Settings &settings, Timestamp now)
{
    const IdleOutlook outlook = idleOutlook(facts, settings, now);
    if (!outlook.stopsAt) {
        const minutes soonest(
            std::min(settings.freezeAfterMin, facts.idleTimeoutMin.value_or(settings.freezeAfterMin)));
        return {IdleAction::Wait, std::min<Millis>(soonest, longestWait)};
    }
    if (*outlook.stopsAt <= now)
        return {IdleAction::Stop};
    Timestamp next = facts.status == BoxState::Ready ? outlook.freeze.at.value_or(*outlook.stopsAt) : *outlook.stopsAt;
    if (next <= now)
        return {IdleAction::Freeze};
    // A job that holds the box may end sooner, which nothing announces.
    if (facts.newestJobAt)
        next = std::min(next, now + minutes(settings.freezeAfterMin));
    return {IdleAction::Wait, std::min(next - now, longestWait)};
}

} // namespace vitrine
