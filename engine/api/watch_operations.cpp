// Looking at boxes without using them: a step in full, search, live figures and thumbnails.
#include "api/binder.h"
#include "api/thumbnail_feed.h"
#include "core/files.h"
#include "core/text.h"
#include "protocol/watch_types.h"

namespace vitrine {
namespace {

Result<std::vector<std::string>> idsIn(std::string_view list)
{
    const std::vector<std::string_view> ids = split(list, ',');
    if (ids.size() > maxWatchedBoxes) {
        return invalidArgument(
            concat(R"("boxes" names )", ids.size(), " boxes, and the limit is ", maxWatchedBoxes, '.'),
            "Ask for the others separately.");
    }
    return std::vector<std::string>(ids.begin(), ids.end());
}

UsageList machineUsage(Timestamp now)
{
    const std::string info = readFile("/proc/meminfo").valueOr("");
    const auto megabytes = [&info](std::string_view name) -> std::int64_t {
        for (const std::string_view line : split(info, '\n')) {
            if (const std::vector<std::string_view> words = split(line, ' '); words.size() > 1 && words[0] == name)
                return parseInteger(words[1]).value_or(0) / 1024;
        }
        return 0;
    };
    const std::int64_t total = megabytes("MemTotal:");
    return {now, double(total), double(total - megabytes("MemAvailable:"))};
}

void measure(Services &services, const UsageRequest &request, const Done<UsageList> &done)
{
    std::vector<BoxPtr> boxes = request.boxes ? std::vector<BoxPtr>() : services.boxes.notStopped();
    for (const std::string &id : TRY_ASYNC(done, idsIn(request.boxes.value_or(""))))
        boxes.push_back(services.boxes.find(id).valueOr(nullptr));
    std::erase_if(boxes, [](const BoxPtr &box) { return !box || !requireRunning(*box); });

    const auto list = std::make_shared<UsageList>(machineUsage(services.loop.clock().now()));
    if (boxes.empty())
        return done(*list);
    const auto left = std::make_shared<std::size_t>(boxes.size());
    for (const BoxPtr &box : boxes) {
        services.keeper.call(keeper::MeasureBox{{box->id}},
                             [list, left, id = box->id, done](const Result<Usage> &usage) {
                                 if (usage)
                                     list->boxes.push_back({*usage, id});
                                 if (--*left == 0)
                                     done(std::move(*list));
                             });
    }
}

} // namespace

void bindWatchOperations(Binder &bind, Services &services)
{
    bind.later(
        operations::step,
        {"Read a step",
         "Gives a step with fresh links and, for a command, the last 16 KB of each stream: so far while it runs, "
         "and also after the box has stopped. It wakes no box.",
         Description::Reads, Description::RecordsOnly},
        [&](const Call &, const StepRequest &request, const Done<StepDetail> &done) {
            services.outputs.read(TRY_ASYNC(done, services.boxes.find(request.id)), request.stepId, done);
        });

    bind.later(operations::search,
               {"Search",
                "Finds boxes by id, name, goal and image, and steps by note and command, stopped boxes included.",
                Description::Reads},
               [&](const Call &, const SearchRequest &request, const Done<SearchResult> &done) {
                   services.search.find(request, done);
               });

    bind.later(operations::usage,
               {"Read usage",
                "Gives the machine's memory, and the memory and processor time of running boxes. It wakes no box.",
                Description::Reads},
               [&](const Call &, const UsageRequest &request, const Done<UsageList> &done) {
                   measure(services, request, done);
               });

    bind.now(
        operations::thumbnails,
        {"Follow thumbnails",
         "An endless stream. Whenever what a box shows changes: a line of JSON with id and pngBytes, then that many "
         "bytes of PNG. For a box without a window, pngBytes is 0 and the line has its latest command and output. "
         "It wakes no box and starts no screen.",
         Description::Reads},
        [&](const Call &, const ThumbnailRequest &request) -> Result<Download> {
            return Download{"application/octet-stream", std::nullopt,
                            followThumbnails(services, TRY(idsIn(request.boxes)), request.side)};
        });
}

} // namespace vitrine
