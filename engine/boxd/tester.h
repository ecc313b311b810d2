// The box's ordinary user, for commands that should not run as root.
#pragma once

#include "core/fields.h"

#include <sys/types.h>

namespace vitrine::boxd {

struct Tester
{
    uid_t uid = 0;
    gid_t gid = 0;
    StringMap environment;
};

// Creates the account and its folders the first time, and gives it what root owns in the current folder. That can take
// a while, so a command's supervisor does it and not boxd.
Result<Tester> prepareTester();

} // namespace vitrine::boxd
