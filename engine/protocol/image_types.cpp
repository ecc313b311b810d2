#include "protocol/image_types.h"

namespace vitrine {

EnumNames enumNames(ImageState)
{
    static constexpr std::string_view names[] = {"missing", "building", "ready", "failed"};
    return names;
}

EnumNames enumNames(ImageKind)
{
    static constexpr std::string_view names[] = {"builtIn", "pulled", "imported", "recipe"};
    return names;
}

void ImageInfo::describe(Fields &f)
{
    f.add("name", name);
    f.add("description", description);
    f.add("status", status);
    f.add("percent", percent);
    f.add("progress", progress).omitEmpty();
    f.add("problem", problem).omitEmpty();
    f.add("bytes", bytes);
    f.add("builtAt", builtAt);
    f.add("outdated", outdated).omitEmpty();
    f.add("kind", kind);
    f.add("source", source).omitEmpty();
    f.add("digest", digest).omitEmpty();
    f.add("byAgent", byAgent).omitEmpty();
    f.add("boxId", boxId).omitEmpty();
}

void ImageList::describe(Fields &f)
{
    f.add("images", images);
}

void BuildImageRequest::describe(Fields &f)
{
    f.add("name", name, "The image.").required();
    f.add("force", force, "Build it again even if it is up to date.").omitEmpty();
}

void ImageRequest::describe(Fields &f)
{
    f.add("name", name, "The image.").required();
}

void PullImageRequest::describe(Fields &f)
{
    f.add("reference", reference, "Such as debian:12, or registry.example/team/app@sha256:...").required();
    f.add("name", name, "What boxes call it. Default: the reference.").omitEmpty();
    f.add("username", username, "For this pull only. Default: what `skopeo login` saved.").maxBytes(1024).omitEmpty();
    f.add("password", password).maxBytes(16384).omitEmpty();
    f.add("insecure", insecure, "Accept plain HTTP and any certificate.").omitEmpty();
    f.add("force", force, "Download it even if it has not changed.").omitEmpty();
}

void ImportImageRequest::describe(Fields &f)
{
    f.add("name", name, "What boxes call it. Default: its name in the archive.").omitEmpty();
    f.add("fileName", fileName, "Gives a name to an image that has none.").maxBytes(1024).omitEmpty();
    f.add("tag", tag, "Which image, if the archive holds several.").maxBytes(1024).omitEmpty();
}

void RecipeSettings::describe(Fields &f)
{
    f.add("base", base, "The image to build on.").required();
    f.add("description", description).maxBytes(500).omitEmpty();
    f.add("environment", environment, "For the script and for every box. $NAME is the base's value.").omitEmpty();
    f.add("network", network, "The script's: internet, offline or allowlist.").omitEmpty();
    f.add("allow", allow, "For allowlist.").omitEmpty();
    f.add("memoryMb", memoryMb).range(16, 1 << 24);
    f.add("timeoutSec", timeoutSec).range(1, 3600);
}

void RecipeRequest::describe(Fields &f)
{
    f.add("name", name, "What boxes call the result.").required();
    f.add("recipe", recipe, "The text of recipe.json.").required();
    f.add("force", force, "Run the script even if its result is cached.").omitEmpty();
}

void PruneImagesRequest::describe(Fields &f)
{
    f.add("all", all, "Also every image that nothing uses, except the built-in and the default ones.").omitEmpty();
    f.add("dryRun", dryRun, "Only say what would be removed.").omitEmpty();
}

void PrunedImages::describe(Fields &f)
{
    f.add("removed", removed);
    f.add("versions", versions);
    f.add("freedBytes", freedBytes);
}

void ImageSpace::describe(Fields &f)
{
    f.add("name", name);
    f.add("versions", versions);
    f.add("bytes", bytes);
    f.add("sharedBytes", sharedBytes);
    f.add("reclaimableBytes", reclaimableBytes);
    f.add("usedByBoxes", usedByBoxes);
    f.add("snapshots", snapshots);
}

void ImageUsage::describe(Fields &f)
{
    f.add("images", images);
    f.add("bytes", bytes);
    f.add("reclaimableBytes", reclaimableBytes);
    f.add("freeBytes", freeBytes);
}

} // namespace vitrine
