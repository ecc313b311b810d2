// What is about the engine as a whole: images, events, downloads and health.
#include "api/binder.h"
#include "core/text.h"
#include "core/version.h"

namespace vitrine {
namespace {

Download downloadOf(OpenedFile file)
{
    Download download{std::move(file.contentType), file.size, std::move(file.content), {{"Accept-Ranges", "bytes"}}};
    if (!file.range)
        return download;
    const auto [first, count] = *file.range;
    download.size = count;
    download.status = count > 0 ? 206 : 416;
    download.headers.emplace_back(
        "Content-Range", concat("bytes ", count > 0 ? concat(first, '-', first + count - 1) : "*", '/', file.size));
    return download;
}

} // namespace

std::vector<Registration> Services::subscribeEvents()
{
    const auto as = [this](std::string_view type) {
        return [this, type](const auto &thing) { events.publish(type, toJson(thing)); };
    };
    std::vector<Registration> subscriptions;
    subscriptions.push_back(
        boxes.changed.listen([this, publish = as(events::box)](const Box &box) { publish(boxes.summary(box)); }));
    subscriptions.push_back(timeline.stepChanged.listen(as(events::step)));
    subscriptions.push_back(reviews.changed.listen(as(events::review)));
    subscriptions.push_back(images.changed.listen(as(events::image)));
    subscriptions.push_back(retention.changed.listen(as(events::storage)));
    return subscriptions;
}

void bindEngineOperations(Binder &bind, Services &services)
{
    bind.now(operations::images,
             {"List images", "Lists the images, with the progress of those being built.", Description::Reads},
             [&](const Call &, const Empty &) { return ImageList{services.images.list()}; });

    bind.now(operations::buildImage,
             {"Build an image", "Begins to build an image, unless it is up to date, and returns at once."},
             [&](const Call &, const BuildImageRequest &request) {
                 return services.images.build(request.name, request.force);
             });

    bind.now(
        operations::events,
        {"Follow events",
         "Server-sent events: box, step, review, image and storage, each with the whole new state, and reset, after "
         "which everything should be loaded again.",
         Description::Reads},
        [&](const Call &, const EventsRequest &request) {
            return Download{"text/event-stream", std::nullopt, services.events.follow(request.lastEventId)};
        });

    bind.now(operations::download,
             {"Download a file", "What a signed URL in a result opens. It needs no token.", Description::Reads},
             [&](const Call &call, const SignedRequest &request) -> Result<Download> {
                 return downloadOf(TRY(services.files.open(request, call.range)));
             });

    bind.now(operations::health,
             {"Check the engine", "Answers while the engine runs. It needs no token.", Description::Reads},
             [](const Call &, const Empty &) {
                 return Health{"ok", std::string(version())};
             });
}

} // namespace vitrine
