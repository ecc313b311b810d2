// What the engine keeps on the disk, in the API.
#pragma once

#include "core/fields.h"

namespace vitrine {

namespace events {
constexpr std::string_view storage = "storage"; // a Storage, whenever media has been deleted, or `problem` changes
} // namespace events

// Media that went before its time, because there was too much.
struct Eviction
{
    Timestamp at;
    Timestamp capturedUntil;
    void describe(Fields &f);
};

struct Storage
{
    std::int64_t mediaBytes = 0;
    std::int64_t maxMediaBytes = 0;
    int keepMediaDays = 0;
    std::optional<Eviction> evicted; // for as long as that media would have been kept
    std::int64_t boxBytes = 0;
    std::int64_t snapshotBytes = 0;
    std::int64_t outputBytes = 0; // commands' complete output and the copies made by sandbox_get
    std::int64_t freeBytes = 0;   // of the data folder's file system
    std::int64_t totalBytes = 0;
    std::int64_t minFreeBytes = 0;
    std::string problem; // why nothing may be written
    void describe(Fields &f);
};

} // namespace vitrine
