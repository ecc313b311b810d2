// What the keeper prepares once and every launch uses.
#pragma once

#include "core/data_folder.h"
#include "core/event_loop.h"
#include "keeper/plans.h"
#include "keeper/programs.h"
#include "keeper/relay_slot.h"

namespace vitrine::keeper {

struct Context
{
    EventLoop &loop;
    DataFolder folder;
    CgroupLayout cgroups;
    SyscallFilter filter;
    UserAllowance allowance;
    UniqueFd null; // /dev/null
    Programs programs;
    RelaySlot relay{loop, folder.path()};
};

} // namespace vitrine::keeper
