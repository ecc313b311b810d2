// The system calls that a sandbox may make.
#pragma once

#include "core/result.h"

namespace vitrine {

// Compiled once, then installed in each sandbox. A call that is not on the list fails with ENOSYS, which makes the C
// library fall back to an older one; a call made through another architecture's entry point kills the process.
class SyscallFilter
{
public:
    static Result<SyscallFilter> compile();
    // For good, on the calling process and all that it starts. Needs CAP_SYS_ADMIN in its user namespace.
    Result<void> install() const;

private:
    std::string m_program;
};

} // namespace vitrine
