#include "images/image_sources.h"

#include "core/text.h"
#include "images/image_shelf.h"
#include "protocol/image_names.h"

namespace vitrine {
namespace {

Result<ImageInfo> beginImport(ImageStore &store, const std::string &name, const ImportImageRequest &request,
                              ReceivedArchive &archive)
{
    const std::string file = oneLine(request.fileName, 100);
    ImageWork *work = TRY(store.begin(name, {.kind = ImageKind::Imported,
                                             .description = "Imported from " + (file.empty() ? "an archive" : file),
                                             .digest = archive.digest}));
    work->order.tag = request.tag;
    work->archive = std::move(archive.file);
    work->finishWith(BuildAction::Import);
    return store.info(name);
}

Result<std::string> nameOfArchive(const Json &report, const ImportImageRequest &request)
{
    const std::string name = imageName(report["name"].toString()).valueOr(nameFromFile(request.fileName));
    if (name.empty())
        return invalidArgument("The archive does not name its image.", "Give it a name.");
    return name;
}

} // namespace

Result<std::string> nameForNewImage(std::string_view text)
{
    std::string name = TRY(imageName(text));
    if (isBuiltIn(name))
        return invalidArgument(concat(inQuotes(name), " is the name of a built-in image."), "Choose another name.");
    return name;
}

Result<ImageInfo> pullImage(ImageStore &store, const PullImageRequest &request)
{
    const std::string source = TRY(imageName(request.reference));
    const std::string name = TRY(nameForNewImage(request.name.empty() ? source : request.name));
    if (request.username.empty() != request.password.empty() || request.username.find(':') != std::string::npos)
        return invalidArgument("A login is a user name without a colon, and a password.", "Give both, or neither.");
    if (const ImageWork *same = store.workOn(name);
        same && same->order.version.kind == ImageKind::Pulled && same->order.version.source == source)
        return store.info(name);

    const Settings &settings = store.shelf().settings();
    ImageWork *work =
        TRY(store.begin(name, {.kind = ImageKind::Pulled, .description = "Pulled from " + source, .source = source}));
    work->order.force = request.force;
    work->order.registry = {request.username, request.password, request.insecure, settings.networkProxy,
                            join(settings.caCertificates, "\n")};
    work->run(BuildAction::Download, [work, finish = work->finish](const Result<Json> &downloaded) {
        const Json report = TRY_ASYNC(finish, downloaded);
        work->order.registry = {};
        work->order.version.digest = report["digest"].toString();
        report["isCurrent"].toBool() ? finish({}) : work->finishWith(BuildAction::Unpack);
    });
    return store.info(name);
}

void importImage(ImageStore &store, Workers &workers, const ImportImageRequest &request, const Upload &upload,
                 const Done<ImageInfo> &done)
{
    const std::string name = request.name.empty() ? "" : TRY_ASYNC(done, nameForNewImage(request.name));
    receiveArchive(store.shelf(), workers, upload, [&store, name, request, done](Result<ReceivedArchive> received) {
        const auto archive = std::make_shared<ReceivedArchive>(TRY_ASYNC(done, std::move(received)));
        if (!name.empty())
            return done(beginImport(store, name, request, *archive));
        BuildOrder order = store.shelf().order(BuildAction::Inspect);
        order.tag = request.tag;
        store.shelf().run(order, archive->file.get(), [&store, request, archive, done](const Result<Json> &report) {
            const std::string found = TRY_ASYNC(done, nameOfArchive(TRY_ASYNC(done, report), request));
            done(beginImport(store, TRY_ASYNC(done, nameForNewImage(found)), request, *archive));
        });
    });
}

} // namespace vitrine
