#include "api/binder.h"

namespace vitrine {

std::shared_ptr<Registration> Binder::noteAgentCall(Services &services, const Call &call, const std::string &boxId)
{
    const Result<BoxPtr> box = boxId.empty() ? Error() : services.boxes.findRunning(boxId);
    return box ? services.boxes.noteAgentCall(*box, requesterOf(call)) : nullptr;
}

// A note is given out once, so it goes neither to the person's own app nor to a caller that has left.
std::vector<HumanNote> Binder::notesFor(Services &services, const Call &call, const std::string &boxId)
{
    if (call.role != Role::Agent || call.cancellation.isCancelled())
        return {};
    return services.timeline.takeNotes(boxId);
}

} // namespace vitrine
