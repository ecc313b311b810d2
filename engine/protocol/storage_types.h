// How much media the engine keeps, in the API.
#pragma once

#include "core/fields.h"

namespace vitrine {

namespace events {
constexpr std::string_view storage = "storage"; // a Storage, whenever media has been deleted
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
    void describe(Fields &f);
};

} // namespace vitrine
