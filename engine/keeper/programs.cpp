#include "keeper/programs.h"

#include "core/files.h"
#include "core/text.h"

#include <cerrno>
#include <sys/mman.h>
#include <sys/stat.h>

namespace vitrine::keeper {
namespace {

Result<UniqueFd> sealedCopy(const std::string &path)
{
    constexpr unsigned executable = 0x10; // MFD_EXEC, which kernels before 6.3 neither know nor need
    const std::string name = path.substr(path.rfind('/') + 1);
    int fd = memfd_create(name.c_str(), MFD_CLOEXEC | MFD_ALLOW_SEALING | executable);
    if (fd < 0 && errno == EINVAL)
        fd = memfd_create(name.c_str(), MFD_CLOEXEC | MFD_ALLOW_SEALING);
    UniqueFd copy = TRY(checkedFd(fd, concat("copy ", name, " into memory")));
    TRY(writeAll(copy.get(), TRY(readFile(path))));
    TRY(checked(fcntl(copy.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL),
                "seal " + name));
    return copy;
}

} // namespace

Result<int> Programs::get(const std::string &path)
{
    Copy &copy = m_copies[path];
    struct stat status = {};
    if (stat(path.c_str(), &status) < 0)
        return copy.fd ? Result<int>(copy.fd.get()) : systemError("find " + path);
    const std::string version = concat(status.st_ino, ' ', status.st_ctim.tv_sec, ' ', status.st_ctim.tv_nsec);
    if (copy.version != version)
        copy = {TRY(sealedCopy(path)), version};
    return copy.fd.get();
}

} // namespace vitrine::keeper
