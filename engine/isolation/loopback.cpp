#include "isolation/loopback.h"

#include "core/unique_fd.h"

#include <net/if.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

namespace vitrine {

Result<void> bringUpLoopback()
{
    const UniqueFd handle = TRY(checkedFd(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), "create a socket"));
    ifreq request{};
    std::string_view("lo").copy(request.ifr_name, IFNAMSIZ);
    request.ifr_flags = IFF_UP | IFF_LOOPBACK | IFF_RUNNING;
    return checked(ioctl(handle.get(), SIOCSIFFLAGS, &request), "bring up the loopback interface");
}

} // namespace vitrine
