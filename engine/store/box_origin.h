// What a box's root is made of, and a snapshot's: one version of an image, and the layers on it.
#pragma once

#include "core/fields.h"

namespace vitrine {

// The changes to a root that one snapshot saved. It stays for as long as any snapshot or box lies on it.
struct Layer
{
    std::string id; // of that snapshot
    std::int64_t bytes = 0;
    void describe(Fields &f);
};

struct BoxOrigin
{
    std::string imageVersion;
    std::vector<Layer> layers; // topmost first; the first one's snapshot also has the /work
    std::int64_t workBytes = 0;
    std::string snapshot; // empty for a fork, whose snapshot lasts only while it is made
    void describe(Fields &f);
};

} // namespace vitrine
