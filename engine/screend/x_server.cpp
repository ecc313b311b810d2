#include "screend/x_server.h"

#include "core/files.h"
#include "core/text.h"
#include "core/unix_socket.h"

namespace vitrine::screend {
namespace {

constexpr const char *program = "Xtigervnc";

std::vector<std::string> commandLine(Size size)
{
    const std::vector<std::vector<std::string>> groups{
        // LISTEN_PID has to hold the server's own pid, which only the new process knows.
        {"sh", "-c", R"(LISTEN_PID=$$ LISTEN_FDS=2 exec "$@")", "sh", program, displayName},
        {"-geometry", concat(size.width, 'x', size.height), "-depth", "24", "-pixelformat", "rgb888", "-dpi", "96"},
        // Whoever can reach one of the two given sockets may draw. There is no other way in.
        {"-ac", "-nolisten", "tcp", "-nolisten", "local", "-nolock"},
        // An empty screen is black, stays as it is when its last client leaves, and never blanks.
        {"-br", "-noreset", "-s", "0"},
        {"-rfbport=-1", concat("-rfbunixpath=", vncSocket), "-SecurityTypes=None", "-UseBlacklist=0"},
        {"-desktop=Vitrine", "-AlwaysShared=1", "-AcceptSetDesktopSize=0"},
        // Or a program in the box could switch off the person's mouse, and reach their clipboard.
        {"-AllowOverride=", "-SendCutText=0", "-AcceptCutText=0", "-SendPrimary=0", "-SetPrimary=0"},
    };
    std::vector<std::string> argv;
    for (const std::vector<std::string> &group : groups)
        argv.insert(argv.end(), group.begin(), group.end());
    return argv;
}

} // namespace

Result<void> startXServer(Supervisor &supervisor, Size size, UniqueFd boxListener, Supervisor::Ended ended)
{
    TRY(makeFolders(parentOf(privateDisplaySocket)));
    const UniqueFd privateListener = TRY(listenUnix(privateDisplaySocket));
    return supervisor.start(
        program, {.argv = commandLine(size), .descriptors = {{3, privateListener.get()}, {4, boxListener.get()}}},
        std::move(ended));
}

} // namespace vitrine::screend
