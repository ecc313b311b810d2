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
    f.add("boxBytes", boxBytes, "What the boxes have written, as last measured.");
    f.add("snapshotBytes", snapshotBytes);
    f.add("outputBytes", outputBytes, "Commands' complete output, and the copies made by sandbox_get.");
    f.add("freeBytes", freeBytes, "On the data folder's file system.");
    f.add("totalBytes", totalBytes);
    f.add("minFreeBytes", minFreeBytes, "With less free space than this, writers are stopped.");
    f.add("problem", problem, "Present while they are.").omitEmpty();
}

} // namespace vitrine
