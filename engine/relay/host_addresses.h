// The machine's own addresses and its neighbours', read again whenever the kernel says that they may have changed.
#pragma once

#include "core/unique_fd.h"
#include "protocol/ip_address.h"

namespace vitrine::relay {

class HostAddresses
{
public:
    static Result<HostAddresses> watch();
    // Without them no address can be called public.
    Result<HostRanges> current();

private:
    UniqueFd m_changes;
    std::optional<HostRanges> m_known;
};

} // namespace vitrine::relay
