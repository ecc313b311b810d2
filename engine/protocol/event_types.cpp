#include "protocol/event_types.h"

namespace vitrine {

void Health::describe(Fields &f)
{
    f.add("status", status);
    f.add("version", version);
}

void StepEvent::describe(Fields &f)
{
    f.add("boxId", boxId);
    f.add("step", step);
}

void EventsRequest::describe(Fields &f)
{
    f.add("lastEventId", lastEventId, "Resume after this event. The Last-Event-ID header does the same.").omitEmpty();
}

} // namespace vitrine
