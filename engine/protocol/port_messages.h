// How the engine gets a way to the ports inside a box from vitrine-boxd.
#pragma once

#include "core/fields.h"
#include "protocol/frames.h"

namespace vitrine::boxd {

// One descriptor.
struct MadeSocket : Empty
{
    Attachments attached;
};

// A TCP socket of the box's network namespace, not yet connected.
struct MakeSocket
{
    static constexpr std::string_view type = "makeSocket";
    using Reply = MadeSocket;
    bool ipv6 = false;
    void describe(Fields &f) { f.add("ipv6", ipv6); }
};

} // namespace vitrine::boxd
