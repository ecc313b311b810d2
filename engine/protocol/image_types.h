// Images in the API.
#pragma once

#include "core/fields.h"

namespace vitrine {

enum class ImageState { Missing, Building, Ready, Failed };
EnumNames enumNames(ImageState);

struct ImageInfo
{
    std::string name;
    std::string description;
    ImageState status = ImageState::Missing;
    std::optional<int> percent; // while it is being built
    std::string progress;       // what the build is doing
    std::string problem;        // why the last build failed
    std::optional<std::int64_t> bytes;
    std::optional<Timestamp> builtAt;
    bool outdated = false; // ready, but built from an earlier recipe
    void describe(Fields &f);
};

struct ImageList
{
    std::vector<ImageInfo> images;
    void describe(Fields &f);
};

struct BuildImageRequest
{
    std::string name;
    bool force = false;
    void describe(Fields &f);
};

} // namespace vitrine
