// vitrine-screend: the first process of a box's screen sandbox. When it exits, the screen is gone.
#include "core/log.h"
#include "core/text.h"
#include "screend/control.h"
#include "screend/window_manager.h"
#include "screend/x_server.h"

#include <sys/socket.h>

using namespace vitrine;
using namespace vitrine::screend;

namespace {

bool isListening(int fd)
{
    int listening = 0;
    socklen_t size = sizeof listening;
    return getsockopt(fd, SOL_SOCKET, SO_ACCEPTCONN, &listening, &size) == 0 && listening != 0;
}

Result<Size> sizeFromArguments(std::span<char *> arguments)
{
    const auto side = [&](std::size_t index) {
        const std::int64_t pixels = arguments.size() == 3 ? parseInteger(arguments[index]).value_or(0) : 0;
        return pixels > 0 && pixels <= maxScreenSide ? int(pixels) : 0;
    };
    const Size size{side(1), side(2)};
    if (size.width == 0 || size.height == 0 || !isListening(controlFd) || !isListening(displayFd))
        return invalidArgument("vitrine-screend is started by Vitrine, with a width, a height and two sockets.");
    return size;
}

Result<int> run(std::span<char *> arguments)
{
    const Size size = TRY(sizeFromArguments(arguments));
    EventLoop loop;
    int exitCode = 0;
    const auto fail = [&](const std::string &reason) {
        logLine(reason); // now, so that it is there for whoever sees the control socket close
        exitCode = 1;
        loop.quit();
    };

    const std::unique_ptr<Supervisor> supervisor = TRY(Supervisor::create(loop));
    TRY(startXServer(*supervisor, size, UniqueFd(displayFd), fail));
    Workers workers(loop, 1);
    // Destroyed before the worker is joined, which may be waiting for the X server.
    const Registration endPrograms([&] { supervisor->endAll(); });
    Display display(loop, workers, fail);
    WindowManager windowManager(loop, *supervisor, display);
    TRY(windowManager.start());
    Pictures pictures(loop, workers, display, size);
    const Control control(loop, workers, UniqueFd(controlFd), display, pictures);
    loop.run();
    return exitCode;
}

} // namespace

int main(int argc, char **argv)
{
    const Result<int> exitCode = run({argv, std::size_t(argc)});
    logFailure(exitCode);
    return exitCode.valueOr(1);
}
