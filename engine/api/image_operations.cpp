// Images. An agent may list and build them. Bringing one in from outside, and removing one, are the person's: a pull
// makes the host itself call out, with the person's logins and past every box's network policy.
#include "api/binder.h"
#include "images/image_removal.h"
#include "images/image_sources.h"

namespace vitrine {

void bindImageOperations(Binder &bind, Services &services)
{
    ImageStore &images = services.images;
    bind.now(operations::images,
             {"List images", "Lists the images, with the progress of those being built.", Description::Reads},
             [&](const Call &, const Empty &) { return ImageList{images.list()}; });

    bind.now(operations::buildImage,
             {"Build an image", "Begins to build a built-in image, unless it is up to date, and returns at once."},
             [&](const Call &, const BuildImageRequest &request) { return images.build(request.name, request.force); });

    bind.later(operations::buildRecipe,
               {"Build a recipe",
                "The body is a tar archive: files/ goes over the base, then setup.sh runs in a box. Returns once the "
                "build has begun, or with a ready image if the result is cached. Image events tell the rest."},
               [&](const Call &call, const RecipeRequest &request, const Done<ImageInfo> &done) {
                   services.recipes.build(request, {call.upload, call.uploadBytes}, requesterOf(call), done);
               });

    bind.now(
        operations::pullImage,
        {"Pull an image", "Begins to pull an image from a registry, and returns at once. Image events tell the rest."},
        [&](const Call &, const PullImageRequest &request) { return pullImage(images, request); });

    bind.later(operations::importImage,
               {"Import an image",
                "The body is an OCI or a Docker archive, or a root file system, compressed or not. Returns once "
                "unpacking has begun. Image events tell the rest."},
               [&](const Call &call, const ImportImageRequest &request, const Done<ImageInfo> &done) {
                   importImage(images, *services.workers, request, {call.upload, call.uploadBytes}, done);
               });

    bind.later(
        operations::removeImage,
        {"Remove an image",
         "Removes an image, or cancels its build, and lists the others. Fails while a box or a snapshot uses it.",
         Description::Destroys},
        [&](const Call &, const ImageRequest &request, const Done<ImageList> &done) {
            removeImage(images, request.name, [&images, done](const Result<void> &removed) {
                TRY_ASYNC(done, removed);
                done(ImageList{images.list()});
            });
        });

    bind.later(operations::pruneImages,
               {"Prune images", "Removes earlier and unfinished versions that nothing uses.", Description::Destroys},
               [&](const Call &, const PruneImagesRequest &request, const Done<PrunedImages> &done) {
                   pruneImages(images, request, done);
               });

    bind.now(operations::imageUsage,
             {"Measure images", "What each image takes of the disk, and what uses it.", Description::Reads},
             [&](const Call &, const Empty &) { return measureImages(images); });
}

} // namespace vitrine
