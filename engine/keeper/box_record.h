// What a box's folder tells a later keeper about the box.
#pragma once

#include "isolation/cgroup_layout.h"
#include "protocol/keeper_messages.h"

namespace vitrine::keeper {

struct BoxRecord
{
    BoxSpec spec;
    CgroupLayout cgroups;       // the box's is beneath these
    CgroupLayout screenCgroups; // not the same ones if a later keeper started the screen
    bool isRemains = false;     // the box's processes were lost, and its sandbox only reads its files

    std::string cgroupName() const { return "vitrine-" + spec.id; }
    std::string screenCgroupName() const { return cgroupName() + "-screen"; }

    Result<void> save(const std::string &boxFolder) const;
    static Result<BoxRecord> load(const std::string &boxFolder);
};

} // namespace vitrine::keeper
