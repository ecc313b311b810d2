#include "protocol/storage_types.h"

namespace vitrine {

void Eviction::describe(Fields &f)
{
    f.add("at", at, "When it last happened.");
    f.add("capturedUntil", capturedUntil, "What was captured up to this time is gone.");
}

void Storage::describe(Fields &f)
{
    f.add("mediaBytes", mediaBytes, "Screenshots, recordings and attachments.");
    f.add("maxMediaBytes", maxMediaBytes);
    f.add("keepMediaDays", keepMediaDays);
    f.add("evicted", evicted, "Present while media is missing that was deleted early, to stay within the limit.");
}

} // namespace vitrine
