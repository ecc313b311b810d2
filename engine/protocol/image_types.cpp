#include "protocol/image_types.h"

namespace vitrine {

EnumNames enumNames(ImageState)
{
    static constexpr std::string_view names[] = {"missing", "building", "ready", "failed"};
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

} // namespace vitrine
