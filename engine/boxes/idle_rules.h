// Decides when an unused box freezes and when it stops.
#pragma once

#include "core/settings.h"
#include "protocol/box_types.h"

namespace vitrine {

struct IdleFacts
{
    BoxState status = BoxState::Ready;
    Timestamp lastUsedAt;
    std::optional<Timestamp> restingSince; // when it froze or was interrupted
    std::optional<Timestamp> newestJobAt;  // of the background jobs that still run
    std::optional<int> idleTimeoutMin;
    bool canFreeze = true;
    std::vector<FreezeBlocker> holders; // what uses the box now, with no known end
};

// What happens if nobody uses the box.
struct IdleOutlook
{
    FreezeOutlook freeze;
    std::optional<Timestamp> stopsAt;
};

enum class IdleAction { Wait, Freeze, Stop };

struct IdleDecision
{
    IdleAction action = IdleAction::Wait;
    Millis wait{0}; // no use of the box can make anything due sooner
};

IdleOutlook idleOutlook(const IdleFacts &facts, const Settings &settings, Timestamp now);
IdleDecision decideIdle(const IdleFacts &facts, const Settings &settings, Timestamp now);

} // namespace vitrine
