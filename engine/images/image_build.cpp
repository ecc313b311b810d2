#include "images/image_build.h"

#include "core/files.h"
#include "core/text.h"

#include <array>
#include <csignal>
#include <sys/inotify.h>
#include <sys/mman.h>

namespace vitrine {

void BuildOrder::describe(Fields &f)
{
    f.add("store", store).required();
    f.add("name", name).required();
    f.add("mirror", mirror);
    f.add("force", force);
}

Result<std::unique_ptr<ImageBuild>> ImageBuild::start(EventLoop &loop, const BuildOrder &order,
                                                      const ImageFolder &folder, EventLoop::Callback progressed,
                                                      Done<void> done)
{
    const std::string program = TRY(ownProgram("vitrine-mkimage"));
    TRY(folder.create());
    const UniqueFd input = TRY(checkedFd(memfd_create("order", MFD_CLOEXEC), "create a file in memory"));
    TRY(writeAll(input.get(), toJson(order).dump()));
    lseek(input.get(), 0, SEEK_SET);
    Pipe output = TRY(makePipe());

    auto build = std::make_unique<ImageBuild>();
    build->watchStatus(loop, folder, std::move(progressed));
    build->m_builder = TRY(spawn({.argv = {program},
                                  .descriptors = {{STDIN_FILENO, input.get()},
                                                  {STDOUT_FILENO, output.write.get()},
                                                  {STDERR_FILENO, STDERR_FILENO}},
                                  .newSession = true}));
    build->m_output = std::move(output.read);
    build->m_ended = loop.whenReadable(build->m_builder.pidFd.get(),
                                       [self = build.get(), done = std::move(done)] { done(self->collect()); });
    return build;
}

ImageBuild::~ImageBuild()
{
    if (m_ended) {
        m_builder.sendSignal(SIGTERM);
        m_builder.wait();
    }
}

// Progress comes through the store, so it is the same whichever engine's builder holds the lock. A user who has run out
// of inotify instances still gets the image, and its progress on asking.
void ImageBuild::watchStatus(EventLoop &loop, const ImageFolder &folder, EventLoop::Callback progressed)
{
    m_statusChanges.reset(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
    if (!m_statusChanges || inotify_add_watch(m_statusChanges.get(), folder.path().c_str(), IN_MOVED_TO) < 0)
        return;
    m_progressed =
        loop.whenReadable(m_statusChanges.get(), [fd = m_statusChanges.get(), progressed = std::move(progressed)] {
            std::array<char, 4096> events{};
            if (read(fd, events.data(), events.size()) > 0)
                progressed();
        });
}

Result<void> ImageBuild::collect()
{
    m_ended.reset();
    const int exitCode = m_builder.wait();
    if (exitCode == 0)
        return {};
    std::string report(16384, '\0');
    setNonBlocking(m_output.get());
    report.resize(std::max<ssize_t>(0, read(m_output.get(), report.data(), report.size())));
    if (const Result<Json> error = Json::parse(report))
        return errorFromJson(*error);
    return Error{ErrorCode::Unavailable, exitCode > 128
                                             ? concat("The builder was ended by ", signalName(exitCode - 128), '.')
                                             : concat("The builder exited with code ", exitCode, '.')};
}

} // namespace vitrine
