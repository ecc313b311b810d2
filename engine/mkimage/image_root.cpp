#include "mkimage/image_root.h"

#include "core/files.h"
#include "core/text.h"

#include <array>
#include <cerrno>
#include <climits>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace vitrine {
namespace {

constexpr int maxLinks = 40;
constexpr int maxAttempts = 1000;

// Commands run in a login shell, and most distributions' /etc/profile sets PATH afresh, which would undo ENV PATH.
constexpr std::string_view profileStart = "vitrine_path=$PATH # see the end of this file\n";
constexpr std::string_view profileEnd = R"sh(
# Added by Vitrine: a login shell keeps the PATH that it was given.
case ":$PATH:" in
    *":$vitrine_path:"*) ;;
    *) PATH=${vitrine_path:+$vitrine_path:}$PATH ;;
esac
unset vitrine_path
)sh";

Result<void> addFile(const ImageRoot &root, const std::string &folder, const char *name, std::string_view content)
{
    const UniqueFd parent = TRY(root.makeFolders(folder));
    return writeAll(TRY(openFile(name, O_WRONLY | O_CREAT | O_EXCL, 0644, parent.get())).get(), content);
}

Result<void> addShell(const ImageRoot &root)
{
    for (const char *busybox : {"/bin/busybox", "/usr/bin/busybox", "/busybox"}) {
        if (root.has(busybox))
            return checked(symlinkat(busybox, TRY(root.makeFolders("bin")).get(), "sh"), "add /bin/sh");
    }
    return {};
}

Result<void> keepPathInProfile(const ImageRoot &root)
{
    const UniqueFd file = TRY(root.open("etc/profile", O_RDWR | O_NONBLOCK));
    const std::string text = TRY(readAll(file.get(), 1 << 20));
    if (text.find("PATH=") == std::string::npos || text.starts_with(profileStart))
        return {};
    TRY(checked(lseek(file.get(), 0, SEEK_SET), "change /etc/profile"));
    return writeAll(file.get(), concat(profileStart, text, profileEnd));
}

} // namespace

Result<ImageRoot> ImageRoot::at(const std::string &path)
{
    ImageRoot root;
    root.m_top = TRY(openFile(path, O_RDONLY | O_DIRECTORY));
    return root;
}

Result<UniqueFd> ImageRoot::open(const std::string &path, int flags) const
{
    open_how how{.flags = std::uint64_t(flags | O_CLOEXEC), .resolve = RESOLVE_IN_ROOT | RESOLVE_NO_MAGICLINKS};
    long fd = -1;
    // The kernel gives up on ".." whenever anything on the machine is renamed or mounted meanwhile.
    for (int attempt = 0; attempt < maxAttempts; ++attempt) {
        fd = syscall(SYS_openat2, m_top.get(), path.empty() ? "." : path.c_str(), &how, sizeof how);
        if (fd >= 0 || errno != EAGAIN)
            break;
    }
    if (fd >= 0)
        return UniqueFd(int(fd));
    const int code = errno;
    return systemError(concat("open ", inQuotes(path)), code);
}

bool ImageRoot::has(const std::string &path) const
{
    return bool(open(path, O_PATH));
}

Result<UniqueFd> ImageRoot::makeFolders(const std::string &path, mode_t mode) const
{
    int linksLeft = maxLinks;
    return makeFolders(path, mode, linksLeft);
}

Result<UniqueFd> ImageRoot::makeFolders(const std::string &path, mode_t mode, int &linksLeft) const
{
    constexpr int flags = O_RDONLY | O_DIRECTORY;
    if (Result<UniqueFd> whole = open(path, flags); whole || whole.error().systemCode != ENOENT)
        return whole;
    std::string reached;
    UniqueFd folder = TRY(open(reached, flags));
    for (const std::string_view part : split(path, '/')) {
        const std::string name(part);
        const std::string next = concat(reached, name, '/');
        std::array<char, PATH_MAX> target{};
        if (mkdirat(folder.get(), name.c_str(), mode) < 0 && errno != EEXIST)
            return systemError("make a folder");
        // A link to a folder that the archive has not made yet.
        if (readlinkat(folder.get(), name.c_str(), target.data(), target.size() - 1) > 0 && !has(next)
            && --linksLeft > 0)
            TRY(makeFolders(concat(target[0] == '/' ? "" : reached, target.data()), mode, linksLeft));
        folder = TRY(open(next, flags));
        reached = next;
    }
    return folder;
}

void furnish(const ImageRoot &root)
{
    (void)addFile(root, "etc", "passwd", "root:x:0:0:root:/root:/bin/sh\n");
    (void)addFile(root, "etc", "group", "root:x:0:\n");
    (void)addFile(root, "etc", "hosts", "127.0.0.1 localhost box\n::1 localhost\n");
    (void)root.makeFolders("root", 0700);
    if (!root.has("bin/sh"))
        (void)addShell(root);
    (void)keepPathInProfile(root);
    // A box makes its X socket there.
    if (const Result<UniqueFd> temporary = root.open("tmp", O_RDONLY | O_DIRECTORY))
        (void)removeTree(".X11-unix", temporary->get());
}

} // namespace vitrine
