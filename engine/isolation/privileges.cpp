#include "isolation/privileges.h"

#include <array>
#include <cerrno>
#include <grp.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace vitrine {
namespace {

Result<void> setCapabilities(std::uint64_t held, std::uint64_t inheritable)
{
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> words{};
    for (std::size_t i = 0; i < words.size(); ++i) {
        const auto word = std::uint32_t(held >> (32 * i));
        words[i] = {word, word, std::uint32_t(inheritable >> (32 * i))};
    }
    return checked(syscall(SYS_capset, &header, words.data()), "set capabilities");
}

} // namespace

std::vector<int> boxCapabilities()
{
    return {CAP_CHOWN,  CAP_DAC_OVERRIDE, CAP_FOWNER,  CAP_FSETID,     CAP_KILL,        CAP_SETGID,
            CAP_SETUID, CAP_SETPCAP,      CAP_SETFCAP, CAP_SYS_CHROOT, CAP_AUDIT_WRITE, CAP_NET_BIND_SERVICE};
}

Result<void> becomeUser(std::uint32_t id)
{
    TRY(checked(prctl(PR_SET_SECUREBITS, 1UL << 2U), "keep capabilities")); // SECBIT_NO_SETUID_FIXUP
    TRY(checked(setgroups(0, nullptr), "leave the user's groups"));
    TRY(checked(setresgid(id, id, id), "change the group"));
    TRY(checked(setresuid(id, id, id), "change the user"));
    return checked(prctl(PR_SET_SECUREBITS, 0UL), "restore the handling of capabilities");
}

Result<void> dropCapabilities(const std::vector<int> &kept)
{
    std::uint64_t mask = 0;
    for (const int capability : kept)
        mask |= 1ULL << unsigned(capability);
    // Up to the first number that this kernel does not know.
    for (unsigned long capability = 0; capability < 64; ++capability) {
        if (((mask >> capability) & 1U) != 0 || prctl(PR_CAPBSET_DROP, capability) == 0)
            continue;
        if (errno != EINVAL)
            return systemError("drop a capability");
        break;
    }
    if (geteuid() == 0)
        return setCapabilities(mask, 0);
    TRY(setCapabilities(mask, mask));
    for (const unsigned long capability : kept)
        TRY(checked(prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, capability, 0UL, 0UL), "keep a capability"));
    return checked(prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL), "forbid new privileges");
}

} // namespace vitrine
