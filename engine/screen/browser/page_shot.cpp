#include "screen/browser/page_shot.h"

#include <sys/stat.h>

namespace vitrine {
namespace {

// boxd keeps the time itself. This only bounds the wait for one that has stopped answering.
constexpr Millis grace = 30s;

// Only a plain file, since reading anything else that a box hands over could block.
Result<std::string> outputOf(const boxd::JobResult &job)
{
    struct stat status = {};
    if (job.attached.fds.empty() || fstat(job.attached.fds[0].get(), &status) < 0 || !S_ISREG(status.st_mode))
        return job.attached.payload;
    std::string output(std::min<std::int64_t>(status.st_size, maxPageShotBytes), '\0');
    const ssize_t count = pread(job.attached.fds[0].get(), output.data(), output.size(), 0);
    TRY(checked(count, "read the picture"));
    output.resize(count);
    return output;
}

struct Run
{
    BoxPtr box;
    std::string jobId;
    std::optional<Error> interruption;
    Registration callerLeft;
    Registration boxChanged;

    void interrupt(Boxes &boxes, const Error &reason)
    {
        const Result<Channel *> boxd = std::exchange(interruption, reason) ? Error() : boxes.boxd(*box);
        if (boxd)
            (*boxd)->call(boxd::StopJob{{jobId}}, grace, [](const Result<Proc> &) {});
    }
};

} // namespace

void shootPage(Boxes &boxes, Workers &workers, const BoxPtr &box, const PageOrder &order, Actor actor,
               const Cancellation &cancellation, const Done<PageShot> &done)
{
    boxd::StartJob job = TRY_ASYNC(done, planPageJob(order, box->screen));
    if (order.isTab)
        TRY_ASYNC(done, requireControl(*box, actor));
    const auto run = std::make_shared<Run>(Run{box, job.id});
    run->callerLeft = cancellation.whenCancelled([&boxes, &run = *run] {
        run.interrupt(boxes, {ErrorCode::Conflict, "The caller left before the picture was taken."});
    });
    if (order.isTab) {
        run->boxChanged = boxes.changed.listen([&boxes, &run = *run, actor](const Box &) {
            if (const Result<void> allowed = requireControl(*run.box, actor); !allowed)
                run.interrupt(boxes, allowed.error());
        });
    }

    const auto ended = [&workers, run, done](Result<boxd::JobResult> result) {
        if (run->interruption)
            return done(*run->interruption);
        TRY_ASYNC(done, requireRunning(*run->box));
        const auto whole = std::make_shared<boxd::JobResult>(TRY_ASYNC(done, std::move(result)));
        workers.run<PageShot>([whole]() -> Result<PageShot> { return readPageShot(*whole, TRY(outputOf(*whole))); },
                              done);
    };
    const Millis deadline = Millis(job.timeoutMs) + grace;
    const auto started = [&boxes, run, deadline, ended](const Result<Empty> &answer) {
        TRY_ASYNC(ended, answer);
        TRY_ASYNC(ended, boxes.boxd(*run->box))->call(boxd::AwaitJob{{run->jobId}}, deadline, ended);
    };
    TRY_ASYNC(done, boxes.boxd(*box))->call(std::move(job), grace, started);
}

} // namespace vitrine
