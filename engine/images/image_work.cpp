#include "images/image_work.h"

namespace vitrine {

void ImageWork::run(BuildAction action, const Done<Json> &done)
{
    if (isCancelled)
        return done(cancelledBuild());
    order.action = action;
    const auto ended = [this, done](Result<Json> report) {
        const Done<Json> next = done;
        builder.reset();
        next(!report && isCancelled ? cancelledBuild() : std::move(report));
    };
    builder = TRY_ASYNC(done, ImageBuild::start(loop, order, {lock.get(), archive.get()}, ended));
    builder->watchStatus(loop, folder, progressed);
}

void ImageWork::finishWith(BuildAction action)
{
    run(action, [done = finish](const Result<Json> &report) {
        TRY_ASYNC(done, report);
        done({});
    });
}

void ImageWork::show(int percent, std::string phase) const
{
    // A status that cannot be written means a full disk, which the build itself is about to report.
    (void)folder.writeStatus({percent, std::move(phase)});
    progressed();
}

void ImageWork::cancel()
{
    isCancelled = true;
    if (builder)
        builder->interrupt();
    else if (const EventLoop::Callback stop = stopScript)
        stop();
}

Error cancelledBuild()
{
    return {ErrorCode::Conflict, "It was cancelled."};
}

} // namespace vitrine
